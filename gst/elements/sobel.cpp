// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/elements/detector.h"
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
  return define_detector(
      {"cusobel", "GstCuSobel", "Sobel edge detector", "Draws the strength of the luma gradient"},
      properties);
}

}  // namespace cufilters::gst
