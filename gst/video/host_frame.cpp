// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/video/host_frame.h"

#include <stdexcept>

namespace cufilters::gst {
namespace {

void require_mapped(gboolean mapped) {
  if (mapped == FALSE) throw std::runtime_error("A frame could not be mapped into host memory");
}

}  // namespace

HostFrame::HostFrame(const VideoBuffer& buffer, GstMapFlags access)
    : buffer_(buffer.buffer()), merged_(buffer.has_plane_across_memories()) {
  if (merged_) {
    require_mapped(gst_buffer_map(buffer_, &merged_map_, access));
    planes_ = buffer.layout().planes_at(merged_map_.data);
    return;
  }
  // A second reference would make the buffer read-only.
  const auto flags = static_cast<GstMapFlags>(access | unsigned{GST_VIDEO_FRAME_MAP_FLAG_NO_REF});
  require_mapped(gst_video_frame_map(&frame_, &buffer.video().info, buffer_, flags));
  for (int plane = 0; plane < buffer.video().format.plane_count; ++plane) {
    planes_[plane] = {static_cast<std::uint8_t*>(frame_.data[plane]), frame_.info.stride[plane]};
  }
}

HostFrame::~HostFrame() {
  if (merged_) {
    gst_buffer_unmap(buffer_, &merged_map_);
  } else {
    gst_video_frame_unmap(&frame_);
  }
}

}  // namespace cufilters::gst
