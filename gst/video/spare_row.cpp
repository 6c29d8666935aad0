// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/video/spare_row.h"

#include <algorithm>
#include <utility>

namespace cufilters::gst {
namespace {

/// Only there is it certain that what follows a plane is not someone else's.
bool in_default_layout(const VideoBuffer& frame) {
  const GstVideoInfo& info = frame.video().info;
  return frame.layout() == default_layout(info) && gst_buffer_get_size(frame.buffer()) >= info.size;
}

bool may_have_spare_rows(const VideoBuffer& frame) {
  const GstVideoInfo& info = frame.video().info;
  return GST_VIDEO_INFO_IS_INTERLACED(&info) && info.height % 4 == 2 && in_default_layout(frame);
}

/// GStreamer 1.22 leaves no room in P010, P012 and P016.
bool has_spare_row(const VideoFormat& video, int plane) {
  const GstVideoInfo& info = video.info;
  const PlaneFormat& format = video.format.planes[plane];
  const gsize end = plane + 1 < video.format.plane_count ? info.offset[plane + 1] : info.size;
  return format.halved_y && info.offset[plane] + (format.height + 1) * info.stride[plane] <= end;
}

}  // namespace

Format with_spare_rows(const VideoBuffer& frame) {
  Format format = frame.video().format;
  if (!may_have_spare_rows(frame)) return format;
  for (int plane = 0; plane < format.plane_count; ++plane) {
    if (has_spare_row(frame.video(), plane)) ++format.planes[plane].height;
  }
  return format;
}

void fill_spare_rows(const VideoBuffer& frame, const TargetFrame& planes, Backend& backend) {
  if (!may_have_spare_rows(frame)) return;
  for (int plane = 0; plane < frame.video().format.plane_count; ++plane) {
    if (!has_spare_row(frame.video(), plane)) continue;
    PlaneFormat row = frame.video().format.planes[plane];
    const int height = std::exchange(row.height, 1);
    const TargetPlane rows = planes[plane];
    backend.run(Copy{},
                {row,
                 {rows.row(std::max(height - 2, 0)), rows.stride},
                 {rows.row(height), rows.stride},
                 row.all_channels()},
                {});
  }
}

}  // namespace cufilters::gst
