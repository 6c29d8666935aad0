// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "filters/common/weighted_mean.h"

namespace cufilters {

struct BoxBlurSettings : ComponentChoice {
  static constexpr ElementNames kNames{"cuboxblur", "GstCuBoxBlur", "Box blur",
                                       "Blurs with the mean of a rectangle"};

  int radius = 1;
  int radius_y = kAsHorizontal;
  Border border = Border::replicate;
  SampleWeights weights = SampleWeights::even;

  Properties properties() {
    return radius_properties(radius, radius_y, 1024) +
           component_properties(luma_only, filter_alpha) + mean_border_property(border) +
           weights_property(weights);
  }

  Plan plan(const Format& format, RegionUse regions) const {
    return WeightedMean{*this, weights, border}.plan(
        format, regions, [&](const PlaneFormat& plane) -> Op {
          const Window window = window_in(plane, radius, radius_y);
          if (window.area() == 1) return Copy{};
          return Box{window};
        });
  }
};

}  // namespace cufilters
