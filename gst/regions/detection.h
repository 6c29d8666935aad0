// SPDX-License-Identifier: LGPL-2.1-or-later
// The boxes that detectors attach to a frame, in each of their forms.
#pragma once

#include <gst/gst.h>

#include <optional>
#include <string_view>
#include <vector>

#include "core/regions/region_settings.h"

namespace cufilters::gst {

/// Its texts last as long as the frame.
struct Detection {
  Area area;
  std::string_view label;
  std::string_view second_label{};  // for detectors that put the class beside the box's type
  std::optional<float> confidence{};
};

inline std::string_view text_of(GQuark label) {
  return label != 0 ? g_quark_to_string(label) : "";
}

/// Appends those of the frame's GstVideoRegionOfInterestMetas.
void read_roi_metas(GstBuffer* frame, const Format& format, std::vector<Detection>& detections);

/// Appends those of the frame's GstAnalyticsRelationMetas. Returns false if it has one, and the
/// plugin was built without their library. The build picks analytics.cpp or absent_analytics.cpp.
[[nodiscard]] bool read_analytics(GstBuffer* frame, std::vector<Detection>& detections);

}  // namespace cufilters::gst
