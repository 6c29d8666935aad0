// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/gpu/texture_staging.h"

#include <utility>

#include "gst/memory/gl/gl_memory.h"

namespace cufilters::gst {

TextureStaging::TextureStaging(Device& device, Stream& stream,
                               std::unique_ptr<TextureInterop> interop)
    : device_(device), stream_(stream), interop_(std::move(interop)) {}

bool TextureStaging::reaches(const VideoBuffer& frame, GstMapFlags access) const {
  return reaches_textures(*interop_, frame, access);
}

SourceFrame TextureStaging::stage_input(const VideoBuffer& input) {
  const TargetFrame planes = planes_in(input_, input.video());
  read_textures(*interop_, input, planes);
  return as_source(planes);
}

TargetFrame TextureStaging::output_stand_in(const VideoFormat& video) {
  return planes_in(output_, video);
}

void TextureStaging::deliver_output(const VideoBuffer& output) {
  write_textures(*interop_, output, output_stand_in(output.video()));
}

TargetFrame TextureStaging::planes_in(StandIn& stand_in, const VideoFormat& video) {
  if (stand_in.size != video.info.size) {
    // Earlier frames may still be using the old memory.
    stream_.finish();
    stand_in = {device_.allocate(video.info.size), video.info.size};
  }
  return default_layout(video.info).planes_at(stand_in.memory.get());
}

}  // namespace cufilters::gst
