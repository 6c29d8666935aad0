// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/regions/mask_reader.h"

#include <gst/video/video.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "gst/support/refs.h"

namespace cufilters::gst {
namespace {

std::string sides_text(std::int64_t width, std::int64_t height) {
  return std::to_string(width) + "x" + std::to_string(height);
}

/// 0 for a format that masks do not have.
std::size_t bytes_of_id(GstVideoFormat format) {
  if (format == GST_VIDEO_FORMAT_GRAY16_LE || format == GST_VIDEO_FORMAT_GRAY16_BE) return 2;
  return format == GST_VIDEO_FORMAT_GRAY8 ? 1 : 0;
}

/// yolosegv8tensordec packs its rows tightly, and leaves the stride as its pool set it.
std::size_t true_stride(const Segment& segment, const GstVideoMeta& meta, std::size_t row_bytes) {
  if (segment.belongs_to_box && segment.ids->pool != nullptr) return row_bytes;
  const auto stated = static_cast<std::size_t>(std::max(meta.stride[0], 0));
  const std::size_t size = gst_buffer_get_size(segment.ids) - meta.offset[0];
  const bool fits = stated >= row_bytes && size >= stated * (meta.height - 1) + row_bytes &&
                    size <= stated * meta.height;
  return fits ? stated : row_bytes;
}

void mark_inside(std::optional<guint> wanted, GstVideoFormat format, const std::uint8_t* ids,
                 int count, std::uint8_t* inside) {
  const auto mark = [&](auto id_at) {
    // With none wanted, it is what differs from 0.
    for (int x = 0; x < count; ++x)
      inside[x] = (id_at(x) == wanted.value_or(0)) == wanted.has_value();
  };
  if (format == GST_VIDEO_FORMAT_GRAY8) return mark([&](int x) -> guint { return ids[x]; });
  const int high = format == GST_VIDEO_FORMAT_GRAY16_LE ? 1 : 0;
  mark([&](int x) -> guint { return ids[2 * x + high] << 8 | ids[2 * x + 1 - high]; });
}

}  // namespace

std::optional<std::string> read_mask(const Segment& segment, Mask& mask) {
  const GstVideoMeta* meta =
      segment.ids != nullptr ? gst_buffer_get_video_meta(segment.ids) : nullptr;
  if (meta == nullptr) return "has no GstVideoMeta to give its size";
  const std::size_t row_bytes = meta->width * bytes_of_id(meta->format);
  if (bytes_of_id(meta->format) == 0) return "is neither GRAY8 nor GRAY16";
  const std::uint64_t count = std::uint64_t{meta->width} * meta->height;
  if (count == 0 || count > kMostMaskSamples) {
    return "has " + sides_text(meta->width, meta->height) + " samples, not 1 to " +
           std::to_string(kMostMaskSamples);
  }
  if (segment.area.is_empty() || std::max(segment.area.width, segment.area.height) > G_MAXINT32) {
    return "lies over " + sides_text(segment.area.width, segment.area.height) + " pixels";
  }
  const std::size_t size = gst_buffer_get_size(segment.ids);
  if (meta->offset[0] > size || row_bytes * meta->height > size - meta->offset[0]) {
    return "has " + std::to_string(size) + " bytes, too few for its " +
           sides_text(meta->width, meta->height) + " samples";
  }

  mask.area = segment.area;
  mask.width = static_cast<int>(meta->width);
  mask.height = static_cast<int>(meta->height);
  mask.inside.resize(count);
  const std::size_t stride = true_stride(segment, *meta, row_bytes);
  const Ref<GstMemory> memory(gst_buffer_get_all_memory(segment.ids));
  GstMapInfo map;
  if (!memory || gst_memory_map(memory.get(), &map, GST_MAP_READ) == FALSE)
    return "cannot be mapped";
  const Ref<GstMapInfo> ids(&map);
  for (std::size_t y = 0; y < meta->height; ++y) {
    mark_inside(segment.id, meta->format, ids->data + meta->offset[0] + y * stride, mask.width,
                &mask.inside[y * mask.width]);
  }
  return std::nullopt;
}

}  // namespace cufilters::gst
