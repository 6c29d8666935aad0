// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <utility>

#include "filters/common/border.h"
#include "filters/common/colormap.h"
#include "filters/common/filter.h"
#include "filters/common/luma.h"

namespace cufilters {

enum class ThresholdMethod { fixed, otsu, adaptive };

struct ThresholdSettings {
  static constexpr ElementNames kNames{
      "cuthreshold", "GstCuThreshold", "Threshold",
      "Draws white where the luma exceeds a level, and else black"};
  static constexpr std::array kMethods{
      Choice{ThresholdMethod::fixed, "fixed", "The level that is set"},
      Choice{ThresholdMethod::otsu, "otsu", "The level that best splits the frame's values in two"},
      Choice{ThresholdMethod::adaptive, "adaptive", "The mean around each pixel, less the offset"}};

  ThresholdMethod method = ThresholdMethod::otsu;
  double level = 0.5;
  int radius = 15;
  double offset = 0.02;
  bool invert = false;
  Border border = Border::replicate;

  Properties properties() {
    return Properties{
               Property({"method", "Method", "Where the level comes from"}, method,
                        "GstCuFiltersThresholdMethod", kMethods),
               Property({"level", "Level", "The level of method=fixed, as a share of full scale"},
                        level, 0, 1),
               Property(
                   {"radius", "Radius",
                    "How far the window of method=adaptive reaches from its centre, in pixels"},
                   radius, 1, 1024),
               Property({"offset", "Offset",
                         "How far the level of method=adaptive lies below the window's mean, as a "
                         "share of full scale"},
                        offset, -1, 1),
               Property({"invert", "Invert", "Swap black and white"}, invert)} +
           mean_border_property(border);
  }

  Plan plan(const Format& format) const {
    Planner planner(format, border);
    const ResourceId luma = luma_plane(planner, format);
    const ResourceId drawn = show_levels(planner);
    const auto compared = [&](int bias) {
      return invert ? Comparison{bias, format.black, format.white}
                    : Comparison{bias, format.white, format.black};
    };
    if (method == ThresholdMethod::fixed) {
      planner.add(Threshold{compared(code_value(level, format))}, {luma}, drawn);
    } else if (method == ThresholdMethod::adaptive) {
      planner.add(AdaptiveThreshold{{radius, radius}, compared(-code_value(offset, format))},
                  {luma}, drawn);
    } else {
      const ResourceId best =
          planner.new_resource({Lifetime::frame, Extent::other, table_format(1)});
      const ResourceId tally =
          planner.new_resource({Lifetime::sum, Extent::other, table_for<Tally>()});
      planner.add({OtsuLevel{format.black}, planner.format_of(luma), 1, {luma}, {best, tally}});
      planner.add(Threshold{compared(0)}, {luma, best}, drawn);
    }
    return std::move(planner).finish();
  }
};

}  // namespace cufilters
