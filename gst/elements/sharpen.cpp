// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/elements/common_properties.h"
#include "gst/elements/elements.h"

namespace cufilters::gst {

FilterDefinition define_sharpen() {
  PropertyTable<SharpenSettings> properties;
  properties.add({"sigma", "Sigma",
                  "The standard deviation of the blur that detail is measured against, in luma "
                  "pixels"},
                 &SharpenSettings::sigma, 0, 8);
  properties.add({"amount", "Amount", "How many times the detail is added (0 = none)"},
                 &SharpenSettings::amount, 0, 8);
  properties.add(
      {"threshold", "Threshold",
       "Leave detail alone that is weaker than this share of full scale (1 = 255 at 8 bits)"},
      &SharpenSettings::threshold, 0, 1);
  add_component_choice(properties);
  add_border(properties);
  return define_filter({"cusharpen", "GstCuSharpen", "Unsharp mask",
                        "Sharpens by adding what a Gaussian blur would remove"},
                       properties);
}

}  // namespace cufilters::gst
