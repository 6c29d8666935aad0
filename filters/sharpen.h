// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "filters/common/components.h"
#include "filters/common/gaussian.h"

namespace cufilters {

struct SharpenSettings {
  static constexpr ElementNames kNames{"cusharpen", "GstCuSharpen", "Unsharp mask",
                                       "Sharpens by adding what a Gaussian blur would remove"};

  bool luma_only = true;
  bool filter_alpha = false;
  double sigma = 1;
  double amount = 0.5;
  double threshold = 0;
  Border border = Border::replicate;

  Properties properties() {
    return Properties{
               Property(
                   {"sigma", "Sigma",
                    "The standard deviation of the blur that detail is measured against, in luma "
                    "pixels"},
                   sigma, 0, 8),
               Property({"amount", "Amount", "How many times the detail is added (0 = none)"},
                        amount, 0, 8),
               Property(
                   {"threshold", "Threshold",
                    "Leave detail alone that is weaker than this share of full scale (1 = 255 at 8 "
                    "bits)"},
                   threshold, 0, 1)} +
           component_properties(luma_only, filter_alpha) + border_property(border);
  }

  Plan plan(const Format& format) const {
    return ComponentChoice{luma_only, filter_alpha}.plan_components(
        format, border, [&](const PlaneFormat& plane) -> Op {
          if (sigma == 0 || amount == 0) return Copy{};
          return Sharpen{
              gaussian_kernel(sigma_in(sigma, plane.halved_x), sigma_in(sigma, plane.halved_y)),
              static_cast<float>(amount), static_cast<float>(threshold * plane.max_value())};
        });
  }
};

}  // namespace cufilters
