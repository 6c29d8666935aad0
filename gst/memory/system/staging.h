// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <memory>

#include "cpu/runtime/frame_copier.h"
#include "gst/gpu/device_link.h"
#include "gst/memory/system/mirrored_buffer.h"
#include "gst/video/video_buffer.h"

namespace cufilters::gst {

/// Stands in for buffers that the device cannot reach, with mirrored buffers of its own in the
/// format's default layout.
class Staging {
 public:
  Staging(std::shared_ptr<DeviceLink> link, int threads);

  /// A copy of the input, most of it on its way to the device. It is good until the next call but
  /// one.
  MirroredBuffer& stage_input(const VideoBuffer& input);

  MirroredBuffer& output_stand_in(const VideoFormat& video);
  /// Waits for the stand-in's contents, and copies them.
  void deliver_output(const VideoBuffer& output);

 private:
  MirroredBuffer& sized_for(std::unique_ptr<MirroredBuffer>& slot, const VideoFormat& video);

  std::shared_ptr<DeviceLink> link_;
  cpu::FrameCopier copier_;  // one thread takes several times as long as the bus
  // The host fills one while the other is on its way.
  std::array<std::unique_ptr<MirroredBuffer>, 2> inputs_;
  std::unique_ptr<MirroredBuffer> output_;
};

}  // namespace cufilters::gst
