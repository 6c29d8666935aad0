// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/negotiation/conversion.h"

#include <gst/video/video.h>

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace cufilters::gst {
namespace {

Ref<GstStructure> in_any_format(const GstStructure* structure) {
  Ref<GstStructure> copy(gst_structure_copy(structure));
  gst_structure_remove_fields(copy.get(), "format", "colorimetry", "chroma-site", nullptr);
  return copy;
}

Ref<GstStructure> in_format(const GstStructure* structure, const char* format) {
  Ref<GstStructure> copy = in_any_format(structure);
  gst_structure_set(copy.get(), "format", G_TYPE_STRING, format, nullptr);
  return copy;
}

/// With the features that entry `index` of `origin` has.
void add(Ref<GstCaps>& caps, Ref<GstStructure> structure, const GstCaps* origin, guint index) {
  GstCapsFeatures* features = gst_caps_features_copy(gst_caps_get_features(origin, index));
  caps.reset(gst_caps_merge_structure_full(caps.release(), structure.release(), features));
}

bool may_be(const GstStructure* structure, const char* format) {
  const Ref<GstStructure> wanted(gst_structure_new(gst_structure_get_name(structure), "format",
                                                   G_TYPE_STRING, format, nullptr));
  return gst_structure_can_intersect(structure, wanted.get()) != FALSE;
}

bool may_be_any(const GstStructure* structure, std::span<const char* const> formats) {
  return std::ranges::any_of(formats,
                             [&](const char* format) { return may_be(structure, format); });
}

bool converts(const GstStructure* input, Conversions conversions) {
  return conversions.from.empty() || may_be_any(input, conversions.from);
}

const GstVideoFormatInfo& pixel_of(const char* format) {
  return *gst_video_format_get_info(gst_video_format_from_string(format));
}

/// Colours are new, so they get what GStreamer would assume of them.
GstVideoColorimetry colorimetry_after(const GstVideoInfo& input, const GstVideoFormatInfo& pixel) {
  if (!GST_VIDEO_FORMAT_INFO_IS_GRAY(&pixel)) {
    GstVideoInfo usual;
    gst_video_info_set_format(&usual, pixel.format, input.width, input.height);
    return usual.colorimetry;
  }
  // The transfer function and the primaries still hold.
  GstVideoColorimetry colorimetry = input.colorimetry;
  colorimetry.range = GST_VIDEO_COLOR_RANGE_0_255;
  // GStreamer rejects the RGB matrix on gray, whose default is this one.
  if (colorimetry.matrix == GST_VIDEO_COLOR_MATRIX_RGB) {
    colorimetry.matrix = GST_VIDEO_COLOR_MATRIX_BT601;
  }
  return colorimetry;
}

/// Empty unless the input is known in full.
Ref<GstCaps> best_caps_for(const GstCaps* input, Conversions conversions) {
  Ref<GstCaps> best(gst_caps_new_empty());
  if (gst_caps_is_fixed(input) == FALSE) return best;
  const GstStructure* structure = gst_caps_get_structure(input, 0);
  GstVideoInfo info;
  if (!converts(structure, conversions) || gst_video_info_from_caps(&info, input) == FALSE) {
    return best;
  }

  std::vector formats(conversions.to.begin(), conversions.to.end());
  std::stable_partition(formats.begin(), formats.end(), [&](const char* format) {
    return pixel_of(format).depth[0] >= GST_VIDEO_INFO_COMP_DEPTH(&info, 0);
  });
  for (const char* format : formats) {
    Ref<GstStructure> converted = in_format(structure, format);
    const GstVideoColorimetry colorimetry = colorimetry_after(info, pixel_of(format));
    const Ref<gchar> text(gst_video_colorimetry_to_string(&colorimetry));
    gst_structure_set(converted.get(), "colorimetry", G_TYPE_STRING, text.get(), nullptr);
    add(best, std::move(converted), input, 0);
  }
  return best;
}

}  // namespace

Ref<GstCaps> converted_caps(const GstCaps* input, Conversions conversions) {
  Ref<GstCaps> output = best_caps_for(input, conversions);
  // These leave the colorimetry to a downstream that insists on its own.
  for (guint index = 0; index < gst_caps_get_size(input); ++index) {
    const GstStructure* structure = gst_caps_get_structure(input, index);
    if (!converts(structure, conversions)) continue;
    for (const char* format : conversions.to)
      add(output, in_format(structure, format), input, index);
  }
  return output;
}

Ref<GstCaps> convertible_caps(const GstCaps* output, Conversions conversions) {
  Ref<GstCaps> input(gst_caps_new_empty());
  for (guint index = 0; index < gst_caps_get_size(output); ++index) {
    const GstStructure* structure = gst_caps_get_structure(output, index);
    if (!may_be_any(structure, conversions.to)) continue;
    if (conversions.from.empty()) add(input, in_any_format(structure), output, index);
    for (const char* format : conversions.from)
      add(input, in_format(structure, format), output, index);
  }
  return input;
}

}  // namespace cufilters::gst
