// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>

#include "filters/common/components.h"

namespace cufilters {

struct MedianSettings : ComponentChoice {
  static constexpr ElementNames kNames{
      "cumedian", "GstCuMedian", "Median filter",
      "Removes speckle with the median, or any percentile, of a rectangle"};

  int radius = 1;
  int radius_y = kAsHorizontal;
  double percentile = 50;
  Border border = Border::replicate;

  Properties properties() {
    return radius_properties(radius, radius_y, Rank::kMaxRadius) +
           Properties{Property(
               {"percentile", "Percentile",
                "Which of the window's sorted samples to take: 0 erodes, 50 is the median, "
                "100 dilates"},
               percentile, 0, 100)} +
           component_properties(luma_only, filter_alpha) + border_property(border);
  }

  Plan plan(const Format& format) const {
    return plan_components(format, border, [&](const PlaneFormat& plane) -> Op {
      const Window window = window_in(plane, radius, radius_y);
      if (window.area() == 1) return Copy{};
      const int index = static_cast<int>(window.area() * percentile / 100);
      return Rank{window, std::min(index, window.area() - 1)};
    });
  }
};

}  // namespace cufilters
