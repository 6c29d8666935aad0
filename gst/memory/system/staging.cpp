// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/memory/system/staging.h"

#include <utility>

#include "gst/video/host_frame.h"
#include "gst/video/spare_row.h"

namespace cufilters::gst {
namespace {

struct EndHostWrite {
  void operator()(MirroredBuffer* buffer) const { buffer->end_host_write(); }
};

}  // namespace

Staging::Staging(std::shared_ptr<DeviceLink> link, int threads)
    : link_(std::move(link)), copier_(threads) {}

MirroredBuffer& Staging::stage_input(const VideoBuffer& input) {
  const VideoFormat& video = input.video();
  std::swap(inputs_[0], inputs_[1]);
  MirroredBuffer& staged = sized_for(inputs_[0], video);
  const HostFrame from(input, GST_MAP_READ);
  const TargetFrame to = default_layout(video.info).planes_at(staged.begin_host_write());
  const std::unique_ptr<MirroredBuffer, EndHostWrite> writing(&staged);
  copier_.copy(from.source(), to, video.format,
               [&](const std::uint8_t* row) { staged.host_has_written(row); });
  return staged;
}

MirroredBuffer& Staging::output_stand_in(const VideoFormat& video) {
  return sized_for(output_, video);
}

void Staging::deliver_output(const VideoBuffer& output) {
  const VideoFormat& video = output.video();
  const HostFrame to(output, GST_MAP_WRITE);
  copier_.copy(as_source(default_layout(video.info).planes_at(output_->read_on_host())),
               to.target(), with_spare_rows(output), nullptr);
}

MirroredBuffer& Staging::sized_for(std::unique_ptr<MirroredBuffer>& slot,
                                   const VideoFormat& video) {
  if (!slot || slot->size() != video.info.size) {
    slot = std::make_unique<MirroredBuffer>(link_, video.info.size);
  }
  return *slot;
}

}  // namespace cufilters::gst
