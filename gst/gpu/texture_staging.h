// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstddef>
#include <memory>

#include "core/plan/device.h"
#include "gst/gpu/texture_interop.h"
#include "gst/video/video_buffer.h"

namespace cufilters::gst {

/// Stands in for textures, whose texels do not lie in rows, with frames in device memory. The
/// copies run on the kernels' stream, so one frame for each direction is enough.
class TextureStaging {
 public:
  /// The interop queues its work on `stream`, which must have finished before this goes.
  TextureStaging(Device& device, Stream& stream, std::unique_ptr<TextureInterop> interop);

  /// Whether the methods below take this frame.
  bool reaches(const VideoBuffer& frame, GstMapFlags access) const;

  SourceFrame stage_input(const VideoBuffer& input);
  TargetFrame output_stand_in(const VideoFormat& video);
  void deliver_output(const VideoBuffer& output);

 private:
  struct StandIn {
    Allocation memory;
    std::size_t size = 0;
  };

  TargetFrame planes_in(StandIn& stand_in, const VideoFormat& video);

  Device& device_;
  Stream& stream_;
  std::unique_ptr<TextureInterop> interop_;
  StandIn input_;
  StandIn output_;
};

}  // namespace cufilters::gst
