// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/video/spare_row.h"

#include <algorithm>

#include "core/filters.h"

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

void fill_spare_row(const VideoBuffer& frame, const TargetFrame& planes, Backend& copier) {
  if (!may_have_spare_rows(frame)) return;

  Format rows;
  SourceFrame last;
  TargetFrame spare;
  const Format& format = frame.video().format;
  for (int plane = 0; plane < format.plane_count; ++plane) {
    if (!has_spare_row(frame.video(), plane)) continue;
    const PlaneFormat& chroma = format.planes[plane];
    const int index = rows.plane_count++;
    rows.planes[index] = chroma;
    rows.planes[index].height = 1;
    last[index] = {planes[plane].row(std::max(chroma.height - 2, 0)), planes[plane].stride};
    spare[index] = {planes[plane].row(chroma.height), planes[plane].stride};
  }
  if (rows.plane_count == 0) return;
  if (copier.plan().format != rows) copier.set_plan(copy_plan(rows));
  copier.run(last, spare, Scan::progressive);
}

}  // namespace cufilters::gst
