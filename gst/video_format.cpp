// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/video_format.h"

#include <array>
#include <string>

#include "gst/errors.h"

namespace cufilters::gst {
namespace {

// GStreamer describes each layout, so a name is all that a format needs here.
constexpr const char* kCudaFormats =
    "I420, YV12, NV12, NV21, Y42B, Y444, I420_10LE, P010_10LE, "
    "RGBA, BGRA, ARGB, ABGR, RGBx, BGRx, RGB, BGR";
// CUDAMemory cannot hold these.
constexpr const char* kHostOnlyFormats = "xRGB, xBGR, GRAY8, GRAY16_LE";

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

Format format_of(const GstVideoInfo& info) {
  const GstVideoFormatInfo& pixel = *info.finfo;
  Format format{.plane_count = static_cast<int>(pixel.n_planes)};
  for (unsigned index = 0; index < pixel.n_components; ++index) {
    PlaneFormat& plane = format.planes.at(pixel.plane[index]);
    plane.width = GST_VIDEO_INFO_COMP_WIDTH(&info, index);
    plane.height = GST_VIDEO_INFO_COMP_HEIGHT(&info, index);
    plane.depth = static_cast<int>(pixel.depth[index]);
    plane.shift = static_cast<int>(pixel.shift[index]);
    plane.halved_x = pixel.w_sub[index] != 0;
    plane.halved_y = pixel.h_sub[index] != 0;
    plane.channels = pixel.pixel_stride[index] / plane.sample_bytes();
    // Rounded up, because GStreamer 1.22 puts P010's Cr at byte 1 of its pixel instead of byte 2.
    const unsigned channel =
        (pixel.poffset[index] + plane.sample_bytes() - 1) / plane.sample_bytes();
    plane.components.at(channel) = component_of(pixel, index);
  }

  const int depth = static_cast<int>(pixel.depth[0]);
  const bool limited = info.colorimetry.range == GST_VIDEO_COLOR_RANGE_16_235;
  format.black = limited ? 16 << (depth - 8) : 0;
  format.white = limited ? 235 << (depth - 8) : (1 << depth) - 1;
  return format;
}

}  // namespace

VideoFormat video_format_of(const GstCaps* caps) {
  VideoFormat video;
  if (gst_video_info_from_caps(&video.info, caps) == FALSE) {
    throw BadInput("The caps do not describe raw video");
  }
  if (video.info.width > kMaxFrameSide || video.info.height > kMaxFrameSide) {
    throw BadInput("A frame's sides may be at most " + std::to_string(kMaxFrameSide) + " pixels");
  }
  const GstVideoInterlaceMode mode = video.info.interlace_mode;
  if (mode == GST_VIDEO_INTERLACE_MODE_FIELDS || mode == GST_VIDEO_INTERLACE_MODE_ALTERNATE) {
    throw BadInput(std::string("interlace-mode=") + gst_video_interlace_mode_to_string(mode) +
                   " is not supported: the fields must be woven into one frame");
  }
  video.format = format_of(video.info);
  return video;
}

Ref<GstCaps> supported_caps(bool with_cuda_memory) {
  std::string text = caps_text("video/x-raw", std::string(kCudaFormats) + ", " + kHostOnlyFormats);
  if (with_cuda_memory) {
    text = caps_text(std::string("video/x-raw(") + kCudaMemory + ")", kCudaFormats) + "; " + text;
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

}  // namespace cufilters::gst
