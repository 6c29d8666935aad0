// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/video/video_buffer.h"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "gst/support/errors.h"

namespace cufilters::gst {
namespace {

std::string describe(GstVideoFormat format, std::int64_t width, std::int64_t height) {
  const char* name = gst_video_format_to_string(format);
  return std::to_string(width) + "x" + std::to_string(height) + " " +
         (name != nullptr ? name : "UNKNOWN");
}

std::string describe(const GstVideoInfo& info) {
  return describe(GST_VIDEO_INFO_FORMAT(&info), info.width, info.height);
}

Layout layout_of(const gsize* offsets, const gint* strides, unsigned plane_count) {
  Layout layout;
  std::copy_n(offsets, plane_count, layout.offsets.begin());
  std::copy_n(strides, plane_count, layout.strides.begin());
  return layout;
}

Layout layout_of(GstBuffer* buffer, const GstVideoInfo& info) {
  const GstVideoMeta* meta = gst_buffer_get_video_meta(buffer);
  if (meta == nullptr) {
    if (gst_buffer_get_size(buffer) >= info.size) return default_layout(info);
    throw BadInput("The buffer is too short: it has " +
                   std::to_string(gst_buffer_get_size(buffer)) + " bytes, and a " + describe(info) +
                   " frame needs " + std::to_string(info.size));
  }
  if (meta->format != GST_VIDEO_INFO_FORMAT(&info) || meta->n_planes != info.finfo->n_planes ||
      meta->width < static_cast<guint>(info.width) ||
      meta->height < static_cast<guint>(info.height)) {
    throw BadInput("The buffer's video meta says " +
                   describe(meta->format, meta->width, meta->height) + " in " +
                   std::to_string(meta->n_planes) + " planes, but the caps say " + describe(info));
  }
  return layout_of(meta->offset, meta->stride, meta->n_planes);
}

}  // namespace

TargetFrame Layout::planes_at(std::uint8_t* start) const {
  TargetFrame planes;
  for (int plane = 0; plane < kMaxPlanes; ++plane) {
    planes[plane] = {start + offsets[plane], strides[plane]};
  }
  return planes;
}

Layout default_layout(const GstVideoInfo& info) {
  return layout_of(info.offset, info.stride, info.finfo->n_planes);
}

VideoBuffer::VideoBuffer(GstBuffer* buffer, const VideoFormat& video)
    : buffer_(buffer), video_(&video), layout_(layout_of(buffer, video.info)) {
  for (int plane = 0; plane < video.format.plane_count; ++plane) check_plane(plane);
}

Scan VideoBuffer::scan() const {
  bool interlaced = GST_VIDEO_INFO_IS_INTERLACED(&video_->info);
  if (video_->info.interlace_mode == GST_VIDEO_INTERLACE_MODE_MIXED) {
    const GstVideoMeta* meta = gst_buffer_get_video_meta(buffer_);
    interlaced = GST_BUFFER_FLAG_IS_SET(buffer_, GST_VIDEO_BUFFER_FLAG_INTERLACED) ||
                 (meta != nullptr && (meta->flags & GST_VIDEO_FRAME_FLAG_INTERLACED) != 0);
  }
  return interlaced ? Scan::interlaced : Scan::progressive;
}

GstMemory* VideoBuffer::only_memory() const {
  return !surface_ && gst_buffer_n_memory(buffer_) == 1 ? gst_buffer_peek_memory(buffer_, 0)
                                                        : nullptr;
}

GstMemory* VideoBuffer::memory_for_kernels() const {
  GstMemory* memory = only_memory();
  const Format& format = video_->format;
  for (int plane = 0; memory != nullptr && plane < format.plane_count; ++plane) {
    const std::ptrdiff_t stride = layout_.strides[plane];
    const std::size_t offset = memory->offset + layout_.offsets[plane];
    if (stride <= 0 || (offset | stride) % format.planes[plane].sample_bytes() != 0) return nullptr;
  }
  return memory;
}

bool VideoBuffer::has_plane_across_memories() const {
  for (int plane = 0; plane < video_->format.plane_count; ++plane) {
    const auto [begin, end] = extent_of(plane);
    guint first = 0;
    guint count = 0;
    gsize skip = 0;
    gst_buffer_find_memory(buffer_, begin, end - begin, &first, &count, &skip);
    if (count != 1) return true;
  }
  return false;
}

VideoBuffer::Extent VideoBuffer::extent_of(int plane) const {
  const PlaneFormat& format = video_->format.planes[plane];
  const std::ptrdiff_t top_row = layout_.offsets[plane];
  const std::ptrdiff_t bottom_row = top_row + (format.height - 1) * layout_.strides[plane];
  return {std::min(top_row, bottom_row), std::max(top_row, bottom_row) + format.row_bytes()};
}

void VideoBuffer::check_plane(int plane) const {
  const PlaneFormat& format = video_->format.planes[plane];
  const std::ptrdiff_t offset = layout_.offsets[plane];
  const std::ptrdiff_t stride = layout_.strides[plane];
  const auto size = static_cast<std::ptrdiff_t>(gst_buffer_get_size(buffer_));
  const auto name = [&] {
    return "plane " + std::to_string(plane) + " of a " + describe(video_->info) + " frame";
  };

  if (format.height > 1 && std::abs(stride) < format.row_bytes()) {
    throw BadInput("The stride of " + name() + " is " + std::to_string(stride) +
                   ", but a row has " + std::to_string(format.row_bytes()) + " bytes");
  }
  if (offset < 0 || offset > size || extent_of(plane).begin < 0 || extent_of(plane).end > size) {
    throw BadInput("The buffer is too short: its " + std::to_string(size) + " bytes do not hold " +
                   name() + " at offset " + std::to_string(offset) + " with stride " +
                   std::to_string(stride));
  }
}

}  // namespace cufilters::gst
