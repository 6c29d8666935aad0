// SPDX-License-Identifier: LGPL-2.1-or-later
#include <gst/video/video.h>

#include <cstdint>

#include "gst/regions/detection.h"

namespace cufilters::gst {
namespace {

/// A box that hangs off the left or the top has a negative place, in an unsigned field. GStreamer's
/// converters multiply that by the new side and divide it by the old, as an unsigned number.
std::int64_t place_of(guint stored, guint length, int side) {
  const auto place = static_cast<std::int32_t>(stored);
  if (place <= kMaxFrameSide) return place;
  const std::int64_t unscaled = place - (std::int64_t{1} << 32) / side;
  // After a change of size the overhang is lost. At the edge, the box covers all that it could.
  return unscaled <= 0 && unscaled + length > 0 ? unscaled : 0;
}

std::optional<float> confidence_in(const GstStructure* parameter) {
  for (const char* name : {"confidence", "score"}) {
    const GValue* value = gst_structure_get_value(parameter, name);
    if (value == nullptr) continue;
    if (G_VALUE_HOLDS_FLOAT(value)) return known_confidence(g_value_get_float(value));
    if (G_VALUE_HOLDS_DOUBLE(value))
      return known_confidence(static_cast<float>(g_value_get_double(value)));
  }
  return std::nullopt;
}

// The detector's parameter comes first. Later ones are those of classifiers and encoders.
void read_parameters(const GList* parameters, Detection& detection) {
  for (const GList* link = parameters; link != nullptr; link = link->next) {
    const auto* parameter = static_cast<const GstStructure*>(link->data);
    const char* label = gst_structure_get_string(parameter, "label");
    if (label != nullptr && detection.second_label.empty()) detection.second_label = label;
    if (!detection.confidence) detection.confidence = confidence_in(parameter);
  }
}

}  // namespace

void read_roi_metas(GstBuffer* frame, const Format& format, std::vector<Detection>& detections) {
  gpointer state = nullptr;
  while (const GstMeta* found = gst_buffer_iterate_meta_filtered(
             frame, &state, GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE)) {
    const auto& meta = *reinterpret_cast<const GstVideoRegionOfInterestMeta*>(found);
    const Area area{place_of(meta.x, meta.w, format.width),
                    place_of(meta.y, meta.h, format.planes[0].height), meta.w, meta.h};
    detections.push_back({area, text_of(meta.roi_type)});
    read_parameters(meta.params, detections.back());
  }
}

}  // namespace cufilters::gst
