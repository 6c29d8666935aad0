// SPDX-License-Identifier: LGPL-2.1-or-later
#include "filters/common/regions.h"

#include <array>

#include "core/text/label_text.h"
#include "core/text/region_text.h"

namespace cufilters {

RegionSettings RegionDefaults::settings() const {
  return {.fixed = {},
          .labels = labels != nullptr ? std::optional(read_labels(labels)) : std::nullopt,
          .margin = margin,
          .hold = hold};
}

Properties region_properties(RegionSettings& settings, const RegionDefaults& defaults) {
  static constexpr std::array kShapes{
      Choice{Shape::rectangle, "rectangle", "The whole box"},
      Choice{Shape::ellipse, "ellipse", "The ellipse within the box, after its margin"}};
  static constexpr std::array kMasks{
      Choice{MaskSource::none, "none", "Boxes only"},
      Choice{MaskSource::alpha, "alpha", "The frame's alpha is the weight of the result"},
      Choice{MaskSource::segmentation, "segmentation",
             "GstAnalytics masks, in place of their boxes"}};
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
               read_names, defaults.labels),
      Property({"min-confidence", "Minimum confidence",
                "Leave out a detector's boxes that have a lower confidence; a box without one "
                "counts as 1"},
               settings.min_confidence, 0, 1),
      Property({"region-margin", "Region margin",
                "Grow each rectangle on every side by this share of its width and height"},
               settings.margin, 0, 4),
      Property({"invert-regions", "Invert regions", "Filter what lies outside the regions"},
               settings.inverted),
      Property({"region-hold", "Region hold",
                "Seconds for which a box stays, and follows its motion, after its detector last "
                "reported it"},
               settings.hold, 0, RegionSettings::kLongestHold),
      Property({"region-shape", "Region shape", "The outline of each box"}, settings.shape,
               "GstCuFiltersRegionShape", kShapes),
      Property({"region-feather", "Region feather",
                "The width of a fade outside the shape, as a share of the box's shorter side"},
               settings.feather, 0, 1),
      Property({"region-mask", "Region mask", "Where a region of any outline comes from"},
               settings.mask, "GstCuFiltersRegionMask", kMasks)};
  // A stream plans again by itself when their use changes.
  for (Property& property : all) property.effect = Effect::next_frame;
  return all;
}

}  // namespace cufilters
