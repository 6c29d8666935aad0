// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/elements/common_properties.h"
#include "gst/elements/elements.h"

namespace cufilters::gst {

FilterDefinition define_blur() {
  constexpr double kLargestSigma = 256;
  PropertyTable<BlurSettings> properties;
  properties.add({"sigma", "Sigma", "The Gaussian's standard deviation, in luma pixels"},
                 &BlurSettings::sigma, 0, kLargestSigma);
  properties.add({"sigma-y", "Vertical sigma",
                  "The standard deviation up and down, in luma pixels (negative = as sigma)"},
                 &BlurSettings::sigma_y, kAsHorizontal, kLargestSigma);
  add_component_choice(properties);
  add_border(properties);
  return define_filter({"cublur", "GstCuBlur", "Gaussian blur", "Blurs with a Gaussian"},
                       properties);
}

}  // namespace cufilters::gst
