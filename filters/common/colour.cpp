// SPDX-License-Identifier: LGPL-2.1-or-later
#include "filters/common/colour.h"

namespace cufilters {

double level_of(int colour, Component component, const Format& format) {
  const double red = (colour >> 16) / 255.0;
  const double green = (colour >> 8 & 0xFF) / 255.0;
  const double blue = (colour & 0xFF) / 255.0;
  const double luma = format.red_share * red + format.blue_share * blue +
                      (1 - format.red_share - format.blue_share) * green;

  const PlaneFormat& plane = format.planes[0];
  const int chroma_range = format.black == 0 ? plane.max_value() : 224 << (plane.depth - 8);
  const auto as_chroma = [&](double primary, double share) {
    return plane.mid_value() + chroma_range * (primary - luma) / (2 * (1 - share));
  };
  const auto as_light = [&](double light) {
    return format.black + (format.white - format.black) * light;
  };
  switch (component) {
    case Component::red:
      return as_light(red);
    case Component::green:
      return as_light(green);
    case Component::blue:
      return as_light(blue);
    case Component::cb:
      return as_chroma(blue, format.blue_share);
    case Component::cr:
      return as_chroma(red, format.red_share);
    default:
      return as_light(luma);
  }
}

}  // namespace cufilters
