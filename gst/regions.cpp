// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/regions.h"

#include <gst/video/video.h>

#include <cstdint>

#include "core/region_text.h"

namespace cufilters::gst {
namespace {

void set_fixed(RegionSettings& settings, OptionalText text) {
  settings.fixed.reset();
  if (text) settings.fixed = read_areas("regions", *text);
}

void set_labels(RegionSettings& settings, OptionalText text) {
  settings.labels.reset();
  if (text) settings.labels = read_labels(*text);
}

// A detector that finds a face half off the frame stores its negative place in an unsigned field.
Area area_of(const GstVideoRegionOfInterestMeta& meta) {
  return {static_cast<std::int32_t>(meta.x), static_cast<std::int32_t>(meta.y), meta.w, meta.h};
}

}  // namespace

const std::vector<Property>& region_properties() {
  static const std::vector<Property> rows = [] {
    PropertyTable<RegionSettings> properties;
    properties.add({"regions", "Regions",
                    "Filter only these rectangles, in pixels: x,y,width,height; x,y,width,height. "
                    "With this and roi-labels both NULL, the whole frame is filtered"},
                   set_fixed);
    properties.add({"roi-labels", "Region labels",
                    "Filter only, or also, the frame's GstVideoRegionOfInterestMetas of these "
                    "types: face,plate (* = any)"},
                   set_labels);
    properties.add({"region-margin", "Region margin",
                    "Grow each rectangle on every side by this share of its width and height"},
                   &RegionSettings::margin, 0, 4);
    properties.add({"invert-regions", "Invert regions", "Filter what lies outside the rectangles"},
                   &RegionSettings::inverted);
    return properties.rows();
  }();
  return rows;
}

std::optional<Regions> find_regions(const RegionSettings& settings, GstBuffer* frame,
                                    const Format& format, RegionList& list) {
  if (!settings.confines()) return std::nullopt;
  list.begin_frame(settings, format);
  gpointer state = nullptr;
  while (const GstMeta* found = gst_buffer_iterate_meta_filtered(
             frame, &state, GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE)) {
    const auto& meta = *reinterpret_cast<const GstVideoRegionOfInterestMeta*>(found);
    const char* label = g_quark_to_string(meta.roi_type);
    if (settings.takes_label(label != nullptr ? label : "")) list.add(area_of(meta));
  }
  return list.regions();
}

}  // namespace cufilters::gst
