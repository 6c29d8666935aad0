// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "filters/common/components.h"

namespace cufilters {

struct BoxBlurSettings : ComponentChoice {
  static constexpr ElementNames kNames{"cuboxblur", "GstCuBoxBlur", "Box blur",
                                       "Blurs with the mean of a rectangle"};

  int radius = 1;
  int radius_y = kAsHorizontal;
  Border border = Border::replicate;

  Properties properties() {
    return radius_properties(radius, radius_y, 1024) +
           component_properties(luma_only, filter_alpha) + mean_border_property(border);
  }

  Plan plan(const Format& format) const {
    return plan_components(format, border, [&](const PlaneFormat& plane) -> Op {
      const Window window = window_in(plane, radius, radius_y);
      if (window.area() == 1) return Copy{};
      return Box{window};
    });
  }
};

}  // namespace cufilters
