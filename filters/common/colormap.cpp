// SPDX-License-Identifier: LGPL-2.1-or-later
#include "filters/common/colormap.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace cufilters {
namespace {

constexpr std::array kStops{0x313695, 0x4575B4, 0x74ADD1, 0xABD9E9, 0xE0F3F8, 0xFFFFBF,
                            0xFEE090, 0xFDAE61, 0xF46D43, 0xD73027, 0xA50026};

/// The component's level for one 0xRRGGBB colour, unrounded.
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

}  // namespace

std::vector<std::uint16_t> brewer_table(Component component, const Format& format) {
  constexpr int kLastStop = kStops.size() - 1;
  std::array<double, kStops.size()> levels{};
  std::ranges::transform(kStops, levels.begin(),
                         [&](int colour) { return level_of(colour, component, format); });

  std::vector<std::uint16_t> table(format.planes[0].max_value() + 1);
  for (int gray = 0; gray < std::ssize(table); ++gray) {
    const double share = static_cast<double>(gray - format.black) / (format.white - format.black);
    const double position = std::clamp(share, 0.0, 1.0) * kLastStop;
    const int stop = std::min(static_cast<int>(position), kLastStop - 1);
    table[gray] = std::lround(std::lerp(levels[stop], levels[stop + 1], position - stop));
  }
  return table;
}

}  // namespace cufilters
