// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "filters/common/gaussian.h"
#include "filters/common/weighted_mean.h"

namespace cufilters {

struct BlurSettings : ComponentChoice {
  static constexpr ElementNames kNames{"cublur", "GstCuBlur", "Gaussian blur",
                                       "Blurs with a Gaussian"};
  static constexpr double kLargestSigma = 256;

  double sigma = 1.5;
  double sigma_y = kAsHorizontal;
  Border border = Border::replicate;
  SampleWeights weights = SampleWeights::even;

  Properties properties() {
    return Properties{
               Property({"sigma", "Sigma", "The Gaussian's standard deviation, in luma pixels"},
                        sigma, 0, kLargestSigma),
               Property(
                   {"sigma-y", "Vertical sigma",
                    "The standard deviation up and down, in luma pixels (negative = as sigma)"},
                   sigma_y, kAsHorizontal, kLargestSigma)} +
           component_properties(luma_only, filter_alpha) + border_property(border) +
           weights_property(weights);
  }

  Plan plan(const Format& format, RegionUse regions) const {
    return WeightedMean{*this, weights, border}.plan(
        format, regions, [&](const PlaneFormat& plane) -> Op {
          const double across = sigma_in(sigma, plane.halved_x);
          const double down = sigma_in(vertical_size(sigma, sigma_y), plane.halved_y);
          if (across == 0 && down == 0) return Copy{};
          return gaussian_op(across, down, plane);
        });
  }
};

}  // namespace cufilters
