// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/video/video_format.h"

#include <algorithm>
#include <array>
#include <string>

#include "gst/support/errors.h"

namespace cufilters::gst {
namespace {

// GStreamer describes each layout, so a name is all that a format needs here. The lists differ in
// whether CUDAMemory can hold the format: GStreamer 1.22 aborts if asked for one that it cannot.
constexpr const char* kCudaFormats =
    "I420, YV12, NV12, NV21, Y42B, Y444, I420_10LE, P010_10LE, "
    "RGBA, BGRA, ARGB, ABGR, RGBx, BGRx, RGB, BGR, "
    "YUY2, UYVY, GBR, GBRA, RGBP, BGRP, P016_LE, I422_10LE, I422_12LE, Y444_16LE";
constexpr const char* kCudaFormatsSince124 =
    "P012_LE, I420_12LE, Y444_10LE, Y444_12LE, GBR_10LE, GBR_12LE";
constexpr const char* kHostOnlyFormats =
    "xRGB, xBGR, GRAY8, GRAY16_LE, GRAY16_BE, AYUV, A420, NV16, NV24, RGBA64_LE, ARGB64";

// Those of the above in which GLMemory has a texel for each pixel of a plane, of a size that CUDA
// can share.
constexpr const char* kGlFormats =
    "RGBA, BGRA, ARGB, ABGR, RGBx, BGRx, xRGB, xBGR, GBR, GBRA, RGBP, BGRP, ARGB64, "
    "I420, YV12, NV12, NV21, NV16, Y42B, Y444, A420, AYUV, P010_10LE, P012_LE, P016_LE, "
    "GRAY8, GRAY16_LE, GRAY16_BE";

std::string caps_text(const std::string& media_type, const std::string& formats) {
  const std::string side = "[1, " + std::to_string(kMaxFrameSide) + "]";
  return media_type + ", format={" + formats + "}, width=" + side + ", height=" + side +
         ", framerate=" GST_VIDEO_FPS_RANGE;
}

Component component_of(const GstVideoFormatInfo& pixel, unsigned index) {
  using enum Component;
  constexpr std::array kRgb{red, green, blue, alpha};
  constexpr std::array kYuv{luma, cb, cr, alpha};
  return GST_VIDEO_FORMAT_INFO_IS_RGB(&pixel) ? kRgb.at(index) : kYuv.at(index);
}

void set_colorimetry(Format& format, const GstVideoInfo& info) {
  const int depth = format.planes[0].depth;
  const bool limited = info.colorimetry.range == GST_VIDEO_COLOR_RANGE_16_235;
  format.black = limited ? 16 << (depth - 8) : 0;
  format.white = limited ? 235 << (depth - 8) : (1 << depth) - 1;

  double red = 0;
  double blue = 0;
  if (GST_VIDEO_INFO_IS_YUV(&info) &&
      gst_video_color_matrix_get_Kr_Kb(info.colorimetry.matrix, &red, &blue) != FALSE) {
    format.red_share = red;
    format.blue_share = blue;
  }
}

Format format_of(const GstVideoInfo& info) {
  const GstVideoFormatInfo& pixel = *info.finfo;
  Format format{.plane_count = static_cast<int>(pixel.n_planes), .width = info.width};
  // Where luma shares a plane with subsampled chroma, chroma comes later and so gives the sizes.
  for (unsigned index = 0; index < pixel.n_components; ++index) {
    PlaneFormat& plane = format.planes.at(pixel.plane[index]);
    plane.width = GST_VIDEO_INFO_COMP_WIDTH(&info, index);
    plane.height = GST_VIDEO_INFO_COMP_HEIGHT(&info, index);
    plane.depth = static_cast<int>(pixel.depth[index]);
    plane.shift = static_cast<int>(pixel.shift[index]);
    plane.halved_x = pixel.w_sub[index] != 0;
    plane.halved_y = pixel.h_sub[index] != 0;
    plane.big_endian = plane.sample_bytes() > 1 && !GST_VIDEO_FORMAT_INFO_IS_LE(&pixel);
    plane.channels = pixel.pixel_stride[index] / plane.sample_bytes();
    // Rounded up, because GStreamer 1.22 puts the Cr of P010, P012 and P016 at byte 1, not 2.
    const unsigned channel =
        (pixel.poffset[index] + plane.sample_bytes() - 1) / plane.sample_bytes();
    plane.components.at(channel) = component_of(pixel, index);
  }
  // In packed 4:2:2, the sample that no component has named is the second luma.
  PlaneFormat& first = format.planes[0];
  if (first.halved_x) std::ranges::replace(first.components, Component::padding, Component::luma);
  set_colorimetry(format, info);
  return format;
}

}  // namespace

void require_size_within_limit(int width, int height) {
  if (width <= kMaxFrameSide && height <= kMaxFrameSide) return;
  throw BadInput("A frame of " + std::to_string(width) + "x" + std::to_string(height) +
                 " is too large: its sides may be at most " + std::to_string(kMaxFrameSide) +
                 " pixels");
}

VideoFormat video_format_of(const GstCaps* caps) {
  VideoFormat video;
  if (gst_video_info_from_caps(&video.info, caps) == FALSE) {
    throw BadInput("The caps do not describe raw video");
  }
  require_size_within_limit(video.info.width, video.info.height);
  const GstVideoInterlaceMode mode = video.info.interlace_mode;
  if (mode == GST_VIDEO_INTERLACE_MODE_FIELDS || mode == GST_VIDEO_INTERLACE_MODE_ALTERNATE) {
    throw BadInput(std::string("interlace-mode=") + gst_video_interlace_mode_to_string(mode) +
                   " is not supported: the fields must be woven into one frame");
  }
  if (GST_VIDEO_INFO_MULTIVIEW_MODE(&video.info) == GST_VIDEO_MULTIVIEW_MODE_SEPARATED) {
    throw BadInput(
        "multiview-mode=separated is not supported: the views must lie in one frame, as with "
        "side-by-side, or each in a stream of its own");
  }
  video.format = format_of(video.info);
  return video;
}

bool has_woven_views(const GstVideoInfo& info) {
  const GstVideoMultiviewMode mode = GST_VIDEO_INFO_MULTIVIEW_MODE(&info);
  return mode == GST_VIDEO_MULTIVIEW_MODE_ROW_INTERLEAVED ||
         mode == GST_VIDEO_MULTIVIEW_MODE_COLUMN_INTERLEAVED ||
         mode == GST_VIDEO_MULTIVIEW_MODE_CHECKERBOARD;
}

Ref<GstCaps> supported_caps(bool with_cuda_memory, bool with_gl_memory) {
  const std::string newest_cuda_formats = std::string(kCudaFormats) + ", " + kCudaFormatsSince124;
  std::string text = caps_text("video/x-raw", newest_cuda_formats + ", " + kHostOnlyFormats);
  if (with_cuda_memory) {
    const std::string formats = GST_CHECK_VERSION(1, 24, 0) ? newest_cuda_formats : kCudaFormats;
    text = caps_text(std::string("video/x-raw(") + kCudaMemory + ")", formats) + "; " + text;
  }
  if (with_gl_memory) {
    text += "; " + caps_text(std::string("video/x-raw(") + kGlMemory + ")", kGlFormats) +
            ", texture-target=2D";
  }
  return Ref<GstCaps>(gst_caps_from_string(text.c_str()));
}

bool names_feature(const GstCaps* caps, const char* feature) {
  for (guint index = 0; index < gst_caps_get_size(caps); ++index) {
    const GstCapsFeatures* features = gst_caps_get_features(caps, index);
    if (gst_caps_features_is_any(features) != FALSE) continue;
    if (gst_caps_features_contains(features, feature) != FALSE) return true;
  }
  return false;
}

std::string_view memory_of(const GstCaps* caps) {
  if (names_feature(caps, kCudaMemory)) return kCudaMemory;
  return names_feature(caps, kGlMemory) ? kGlMemory : kSystemMemory;
}

}  // namespace cufilters::gst
