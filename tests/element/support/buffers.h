// SPDX-License-Identifier: LGPL-2.1-or-later
// Pictures to GStreamer's caps and buffers, and back. Failures are exceptions.
#pragma once

#include <gst/video/video.h>

#include <span>
#include <string>

#include "tests/element/support/owned.h"
#include "tests/support/packing.h"

namespace cufilters::test {

constexpr const char* kSystemCaps = "video/x-raw";
constexpr const char* kCudaCaps = "video/x-raw(memory:CUDAMemory)";

/// Whether GStreamer can allocate CUDAMemory in the format.
bool fits_cuda_memory(const VideoFormat& format);

/// The frame rate of every test stream is one frame in this time.
constexpr GstClockTime kFrameTime = GST_SECOND / 25;

/// Leaves out the colorimetry and the interlace mode where they are the usual ones.
std::string caps_text(const VideoInfo& info, const std::string& media_type = kSystemCaps);
Owned<GstCaps> parse_caps(const std::string& text);

/// The layout of a buffer without a GstVideoMeta.
FrameLayout default_layout(const VideoInfo& info);
FrameLayout layout_of(GstBuffer* buffer, const VideoInfo& info);
GstVideoMeta* add_video_meta(GstBuffer* buffer, const VideoInfo& info, const FrameLayout& layout);

Buffer buffer_of(std::span<const std::uint8_t> bytes);
/// In the default layout, without a GstVideoMeta. Padding holds kPaddingMark.
Buffer buffer_of(const Picture& picture);
/// With a GstVideoMeta.
Buffer buffer_of(const Picture& picture, const FrameLayout& layout);

/// A buffer's bytes in host memory, for a scope.
class Mapping {
 public:
  Mapping(GstBuffer* buffer, GstMapFlags access);
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping();

  std::span<std::uint8_t> bytes() const { return {map_.data, map_.size}; }
  /// In the buffer's own layout.
  void draw(const Picture& picture) const;

 private:
  GstBuffer* buffer_;
  GstMapInfo map_{};
};

Picture picture_of(const Buffer& buffer, const VideoInfo& info);
void draw(const Picture& picture, const Buffer& buffer);

}  // namespace cufilters::test
