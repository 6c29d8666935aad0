// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/regions/properties.h"

#include "core/text/label_text.h"
#include "core/text/region_text.h"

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

}  // namespace

const std::vector<Property>& region_properties() {
  static const std::vector<Property> rows = [] {
    PropertyTable<RegionSettings> properties;
    properties.add({"regions", "Regions",
                    "Filter only these rectangles, in pixels or percentages of the frame: "
                    "x,y,width,height; 70%,0,30%,12.5%. With this and roi-labels both NULL, the "
                    "whole frame is filtered"},
                   set_fixed);
    properties.add({"roi-labels", "Region labels",
                    "Filter only, or also, the boxes that a detector gave these labels, in upper "
                    "or lower case: face,plate (* = any)"},
                   set_labels);
    properties.add({"min-confidence", "Minimum confidence",
                    "Leave out a detector's boxes that have a lower confidence; a box without one "
                    "counts as 1"},
                   &RegionSettings::min_confidence, 0, 1);
    properties.add({"region-margin", "Region margin",
                    "Grow each rectangle on every side by this share of its width and height"},
                   &RegionSettings::margin, 0, 4);
    properties.add({"invert-regions", "Invert regions", "Filter what lies outside the rectangles"},
                   &RegionSettings::inverted);
    return properties.rows();
  }();
  return rows;
}

}  // namespace cufilters::gst
