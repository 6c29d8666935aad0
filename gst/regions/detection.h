// SPDX-License-Identifier: LGPL-2.1-or-later
// The boxes that detectors attach to a frame, in each of their forms.
#pragma once

#include <gst/gst.h>

#include <optional>
#include <string_view>
#include <vector>

#include "core/frame/format.h"
#include "core/regions/region_settings.h"

namespace cufilters::gst {

/// One object or class in a segmenter's mask, whose samples have not been read.
struct Segment {
  GstBuffer* ids;
  Area area;                  // that it is stretched over
  std::optional<guint> id{};  // without one, all but 0 are inside
  bool belongs_to_box = false;
};

/// Its texts and its mask last as long as the frame.
struct Detection {
  Area area;
  std::string_view label;
  std::string_view second_label{};  // for detectors that put the class beside the box's type
  std::optional<float> confidence{};
  std::optional<Segment> segment{};
  const void* analytics_meta = nullptr;  // and its place in that
  guint analytics_id = 0;
};

/// A detector gives a negative one where it has none.
inline std::optional<float> known_confidence(float confidence) {
  return confidence >= 0 ? std::optional(confidence) : std::nullopt;
}

inline std::string_view text_of(GQuark label) {
  return label != 0 ? g_quark_to_string(label) : "";
}

/// Appends those of the frame's GstVideoRegionOfInterestMetas.
void read_roi_metas(GstBuffer* frame, const Format& format, std::vector<Detection>& detections);

/// Appends those of the frame's GstAnalyticsRelationMetas. Returns false if it has one, and the
/// plugin was built without their library. The build picks analytics.cpp or absent_analytics.cpp.
[[nodiscard]] bool read_analytics(GstBuffer* frame, std::vector<Detection>& detections);

/// Gives the frame's masks to their boxes, which read_analytics() has appended, and appends those
/// without a box. Returns false if it may have some, and the plugin was built before they existed.
/// The build picks segments.cpp or absent_segments.cpp.
[[nodiscard]] bool read_segments(GstBuffer* frame, std::vector<Detection>& detections);

/// It needs no library.
inline bool has_analytics_meta(GstBuffer* frame) {
  const GType api = g_type_from_name("GstAnalyticsRelationMetaAPI");
  return api != 0 && gst_buffer_get_meta(frame, api) != nullptr;
}

}  // namespace cufilters::gst
