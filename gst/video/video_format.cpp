// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/video/video_format.h"

#include <algorithm>
#include <array>
#include <string>

#include "core/frame/packing.h"
#include "gst/support/errors.h"

namespace cufilters::gst {
namespace {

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
  if (const Packing* packing = packing_named(pixel.name)) {
    return planar_twin(*packing, info.width, info.height);
  }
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
  video.picture = format_of(video.info);
  set_colorimetry(video.picture, video.info);
  video.format = as_stored(video.picture);
  return video;
}

bool has_woven_views(const GstVideoInfo& info) {
  const GstVideoMultiviewMode mode = GST_VIDEO_INFO_MULTIVIEW_MODE(&info);
  return mode == GST_VIDEO_MULTIVIEW_MODE_ROW_INTERLEAVED ||
         mode == GST_VIDEO_MULTIVIEW_MODE_COLUMN_INTERLEAVED ||
         mode == GST_VIDEO_MULTIVIEW_MODE_CHECKERBOARD;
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
