// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/text/label_text.h"
#include "core/text/region_text.h"
#include "filters/common/filter.h"

namespace cufilters {

Properties region_properties(RegionSettings& settings) {
  const auto read_fixed = [&settings](OptionalText text) {
    settings.fixed = text ? std::optional(read_areas("regions", *text)) : std::nullopt;
  };
  const auto read_names = [&settings](OptionalText text) {
    settings.labels = text ? std::optional(read_labels(*text)) : std::nullopt;
  };
  Properties all{
      Property({"regions", "Regions",
                "Filter only these rectangles, in pixels or percentages of the frame: "
                "x,y,width,height; 70%,0,30%,12.5%. With this and roi-labels both NULL, the "
                "whole frame is filtered"},
               read_fixed),
      Property({"roi-labels", "Region labels",
                "Filter only, or also, the boxes that a detector gave these labels, in upper "
                "or lower case: face,plate (* = any)"},
               read_names),
      Property({"min-confidence", "Minimum confidence",
                "Leave out a detector's boxes that have a lower confidence; a box without one "
                "counts as 1"},
               settings.min_confidence, 0, 1),
      Property({"region-margin", "Region margin",
                "Grow each rectangle on every side by this share of its width and height"},
               settings.margin, 0, 4)};
  for (Property& property : all) property.effect = Effect::next_frame;
  return all + Properties{Property(
                   {"invert-regions", "Invert regions", "Filter what lies outside the rectangles"},
                   settings.inverted)};
}

}  // namespace cufilters
