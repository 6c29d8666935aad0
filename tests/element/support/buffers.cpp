// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/element/support/buffers.h"

#include <algorithm>
#include <array>
#include <set>
#include <stdexcept>

namespace cufilters::test {
namespace {

std::string colorimetry_of(const VideoInfo& info) {
  constexpr std::array kMatrices{GST_VIDEO_COLOR_MATRIX_BT601, GST_VIDEO_COLOR_MATRIX_BT709,
                                 GST_VIDEO_COLOR_MATRIX_BT2020};
  const bool rgb = info.format->has(Component::red);
  const GstVideoColorimetry colorimetry{
      info.limited_range ? GST_VIDEO_COLOR_RANGE_16_235 : GST_VIDEO_COLOR_RANGE_0_255,
      rgb ? GST_VIDEO_COLOR_MATRIX_RGB : kMatrices.at(static_cast<std::size_t>(info.matrix)),
      GST_VIDEO_TRANSFER_BT709, GST_VIDEO_COLOR_PRIMARIES_BT709};
  return Owned<gchar>(gst_video_colorimetry_to_string(&colorimetry)).get();
}

bool has_default_colorimetry(const VideoInfo& info) {
  constexpr int kTallestBt601 = 576;
  if (!info.format->has(Component::cb)) return !info.limited_range;
  return info.limited_range && info.matrix == YuvMatrix::bt601 && info.height <= kTallestBt601;
}

GstVideoFormat gstreamer_format(const VideoInfo& info) {
  return gst_video_format_from_string(std::string(info.format->name).c_str());
}

FrameLayout layout_from(const gsize* offsets, const gint* strides, const VideoInfo& info,
                        gsize size) {
  FrameLayout layout{.size = size};
  for (std::size_t plane = 0; plane < info.format->planes.size(); ++plane) {
    layout.planes.push_back({static_cast<std::ptrdiff_t>(offsets[plane]), strides[plane]});
  }
  return layout;
}

}  // namespace

bool fits_cuda_memory(const VideoFormat& format) {
  const std::set<std::string_view> never{"xRGB", "xBGR",      "AYUV",      "A420",     "NV16",
                                         "NV24", "RGBA64_LE", "ARGB64",    "NV61",     "YVYU",
                                         "VUYA", "AYUV64",    "A420_10LE", "A444_10LE"};
  const std::set<std::string_view> since_1_24{"P012_LE",   "I420_12LE", "Y444_10LE",
                                              "Y444_12LE", "GBR_10LE",  "GBR_12LE"};
  if (since_1_24.contains(format.name)) return GST_CHECK_VERSION(1, 24, 0);
  return !format.is_gray() && !never.contains(format.name);
}

std::string caps_text(const VideoInfo& info, const std::string& media_type) {
  std::string text = media_type + ",format=" + std::string(info.format->name) +
                     ",width=" + std::to_string(info.width) +
                     ",height=" + std::to_string(info.height) + ",framerate=25/1";
  if (!has_default_colorimetry(info)) {
    text += ",colorimetry=(string)" + colorimetry_of(info);
  }
  if (info.scan == Scan::interlaced) text += ",interlace-mode=interleaved";
  return text;
}

Owned<GstCaps> parse_caps(const std::string& text) {
  Owned<GstCaps> caps(gst_caps_from_string(text.c_str()));
  if (!caps) throw std::invalid_argument("these are no caps: " + text);
  return caps;
}

FrameLayout default_layout(const VideoInfo& info) {
  GstVideoInfo video;
  if (gst_video_info_from_caps(&video, parse_caps(caps_text(info)).get()) == FALSE) {
    throw std::invalid_argument("GStreamer has no layout for " + describe(info));
  }
  return layout_from(video.offset, video.stride, info, video.size);
}

FrameLayout layout_of(GstBuffer* buffer, const VideoInfo& info) {
  const gsize size = gst_buffer_get_size(buffer);
  if (const GstVideoMeta* meta = gst_buffer_get_video_meta(buffer)) {
    return layout_from(meta->offset, meta->stride, info, size);
  }
  FrameLayout layout = default_layout(info);
  if (size != layout.size) {
    throw std::runtime_error(std::to_string(size) + " bytes are no frame of " + describe(info));
  }
  return layout;
}

GstVideoMeta* add_video_meta(GstBuffer* buffer, const VideoInfo& info, const FrameLayout& layout) {
  std::array<gsize, GST_VIDEO_MAX_PLANES> offsets{};
  std::array<gint, GST_VIDEO_MAX_PLANES> strides{};
  std::ranges::transform(layout.planes, offsets.begin(), &PlanePlace::offset);
  std::ranges::transform(layout.planes, strides.begin(), &PlanePlace::stride);
  return gst_buffer_add_video_meta_full(buffer, GST_VIDEO_FRAME_FLAG_NONE, gstreamer_format(info),
                                        info.width, info.height, layout.planes.size(),
                                        offsets.data(), strides.data());
}

Buffer buffer_of(std::span<const std::uint8_t> bytes) {
  return Buffer(gst_buffer_new_memdup(bytes.data(), bytes.size()));
}

Buffer buffer_of(const Picture& picture) {
  return buffer_of(pack(picture, default_layout(picture.info)));
}

Buffer buffer_of(const Picture& picture, const FrameLayout& layout) {
  Buffer buffer = buffer_of(pack(picture, layout));
  add_video_meta(buffer.get(), picture.info, layout);
  return buffer;
}

Mapping::Mapping(GstBuffer* buffer, GstMapFlags access) : buffer_(buffer) {
  if (gst_buffer_map(buffer, &map_, access) == FALSE) {
    throw std::runtime_error("a buffer could not be mapped");
  }
}

Mapping::~Mapping() {
  gst_buffer_unmap(buffer_, &map_);
}

void Mapping::draw(const Picture& picture) const {
  std::ranges::copy(pack(picture, layout_of(buffer_, picture.info)), map_.data);
}

Picture picture_of(const Buffer& buffer, const VideoInfo& info) {
  // AddressSanitizer watches this copy, but not unpack().
  const Mapping mapping(buffer.get(), GST_MAP_READ);
  const Bytes bytes(mapping.bytes().begin(), mapping.bytes().end());
  return unpack(bytes, info, layout_of(buffer.get(), info));
}

void draw(const Picture& picture, const Buffer& buffer) {
  Mapping(buffer.get(), GST_MAP_WRITE).draw(picture);
}

}  // namespace cufilters::test
