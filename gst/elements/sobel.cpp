// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/elements/common_properties.h"
#include "gst/elements/elements.h"

namespace cufilters::gst {

FilterDefinition define_sobel() {
  static const GType gradient_type = register_enum(
      "GstCuFiltersGradient",
      {choice(Gradient::magnitude, "magnitude", "Edges in any direction"),
       choice(Gradient::x, "x", "Change along rows, which shows vertical edges"),
       choice(Gradient::y, "y", "Change along columns, which shows horizontal edges")});

  PropertyTable<SobelSettings> properties;
  properties.add({"gradient", "Gradient", "Which part of the gradient to draw"},
                 &SobelSettings::gradient, gradient_type);
  properties.add({"scale", "Scale", "Multiplies the response of the unscaled 3x3 masks"},
                 &SobelSettings::scale, 0, 64);
  properties.add({"threshold", "Threshold",
                  "Draw white where the scaled response reaches this share of the range from black "
                  "to white, and black elsewhere (0 = draw grays)"},
                 &SobelSettings::threshold, 0, 1);
  add_border(properties);
  return define_filter({"cusobel", "GstCuSobel", "Sobel edge detector",
                        "Draws the strength of the luma gradient as a gray picture"},
                       properties);
}

}  // namespace cufilters::gst
