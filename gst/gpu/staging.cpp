// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/gpu/staging.h"

#include <utility>

#include "core/filters.h"
#include "cpu/backend.h"
#include "gst/host_frame.h"
#include "gst/spare_row.h"

namespace cufilters::gst {

Staging::Staging(std::shared_ptr<DeviceLink> link, int threads)
    : link_(std::move(link)), copier_(cpu::make_backend(threads)) {}

MirroredBuffer& Staging::stage_input(const VideoBuffer& input) {
  const VideoFormat& video = input.video();
  std::swap(inputs_[0], inputs_[1]);
  MirroredBuffer& staged = sized_for(inputs_[0], video);
  const HostFrame from(input, GST_MAP_READ);
  copy(from.source(), default_layout(video.info).planes_at(staged.begin_host_write()),
       video.format);
  staged.end_host_write();
  return staged;
}

MirroredBuffer& Staging::output_stand_in(const VideoFormat& video) {
  return sized_for(output_, video);
}

void Staging::deliver_output(const VideoBuffer& output) {
  const VideoFormat& video = output.video();
  const HostFrame to(output, GST_MAP_WRITE);
  copy(as_source(default_layout(video.info).planes_at(output_->read_on_host())), to.target(),
       video.format);
  fill_spare_row(output, to.target(), *copier_);
}

MirroredBuffer& Staging::sized_for(std::unique_ptr<MirroredBuffer>& slot,
                                   const VideoFormat& video) {
  if (!slot || slot->size() != video.info.size) {
    slot = std::make_unique<MirroredBuffer>(link_, video.info.size);
  }
  return *slot;
}

// One thread's copy takes several times as long as the bus, so the CPU back end's threads do it.
void Staging::copy(const SourceFrame& source, const TargetFrame& target, const Format& format) {
  if (copier_->plan().format != format) copier_->set_plan(copy_plan(format));
  copier_->run(source, target, Scan::progressive);
}

}  // namespace cufilters::gst
