// SPDX-License-Identifier: LGPL-2.1-or-later
// Where a frame's planes lie in a GstBuffer.
#pragma once

#include <gst/video/video.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/frame/frame.h"
#include "gst/video/video_format.h"

namespace cufilters::gst {

struct Layout {
  std::array<std::ptrdiff_t, kMaxPlanes> offsets{};
  std::array<std::ptrdiff_t, kMaxPlanes> strides{};

  TargetFrame planes_at(std::uint8_t* start) const;
  bool operator==(const Layout&) const = default;
};

/// The layout of a buffer without a GstVideoMeta.
Layout default_layout(const GstVideoInfo& info);

/// A borrowed buffer that is known to hold a whole frame.
class VideoBuffer {
 public:
  /// Throws BadInput if the buffer is too short, or its GstVideoMeta contradicts the format.
  VideoBuffer(GstBuffer* buffer, const VideoFormat& video);
  /// For a buffer that only describes frames, which lie on the device.
  VideoBuffer(GstBuffer* buffer, const VideoFormat& video, const TargetFrame& surface)
      : buffer_(buffer), video_(&video), surface_(surface) {}

  GstBuffer* buffer() const { return buffer_; }
  const VideoFormat& video() const { return *video_; }
  const Layout& layout() const { return layout_; }
  const std::optional<TargetFrame>& surface() const { return surface_; }
  Scan scan() const;

  /// Null if the buffer has several, or the frame lies elsewhere.
  GstMemory* only_memory() const;
  /// The same, if its rows run downwards and each sample lies at a multiple of its size.
  GstMemory* memory_for_kernels() const;
  bool has_plane_across_memories() const;

 private:
  struct Extent {
    std::ptrdiff_t begin;
    std::ptrdiff_t end;
  };

  Extent extent_of(int plane) const;
  void check_plane(int plane) const;

  GstBuffer* buffer_;
  const VideoFormat* video_;
  Layout layout_;
  std::optional<TargetFrame> surface_;
};

}  // namespace cufilters::gst
