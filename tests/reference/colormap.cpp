// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/colormap.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

#include "filters/common/inferno.h"
#include "tests/reference/luma.h"

namespace cufilters::test {
namespace {

using Colour = std::array<double, 3>;  // R, G, B
using Stops = std::vector<Colour>;     // evenly spaced

/// ColorBrewer's RdYlBu, by Cynthia Brewer, from blue to red.
const Stops& brewer_stops() {
  static const Stops stops{{49, 54, 149},   {69, 117, 180},  {116, 173, 209}, {171, 217, 233},
                           {224, 243, 248}, {255, 255, 191}, {254, 224, 144}, {253, 174, 97},
                           {244, 109, 67},  {215, 48, 39},   {165, 0, 38}};
  return stops;
}

const Stops& inferno_stops() {
  static const Stops stops = [] {
    Stops colours;
    for (const unsigned rgb : kInferno) {
      const std::array<unsigned, 3> bytes{rgb >> 16, rgb >> 8 & 255, rgb & 255};
      std::copy(bytes.begin(), bytes.end(), colours.emplace_back().begin());
    }
    return colours;
  }();
  return stops;
}

/// Both the share and the result run from 0 to 1.
Colour colour_at(const Stops& stops, double share) {
  const double place = share * static_cast<double>(stops.size() - 1);
  const auto before = static_cast<std::size_t>(place);
  Colour colour{};
  for (std::size_t stop = before; stop < std::min(before + 2, stops.size()); ++stop) {
    const double distance = std::abs(place - static_cast<double>(stop));
    for (std::size_t primary = 0; primary < colour.size(); ++primary) {
      colour[primary] += (1 - distance) * stops[stop][primary] / 255;
    }
  }
  return colour;
}

double sample_for(const Stops& stops, int gray, Component component, const VideoInfo& info) {
  const double range = info.white() - info.black();
  const auto [red, green, blue] = colour_at(stops, (gray - info.black()) / range);
  const double kr = info.red_share();
  const double kb = info.blue_share();
  const double luma = kr * red + (1 - kr - kb) * green + kb * blue;
  if (is_chroma(component)) {
    const double difference =
        component == Component::cb ? (blue - luma) / (2 - 2 * kb) : (red - luma) / (2 - 2 * kr);
    return info.black_of(component) + difference * (info.limited_range ? range * 224 / 219 : range);
  }
  if (component == Component::red) return info.black() + range * red;
  if (component == Component::green) return info.black() + range * green;
  if (component == Component::blue) return info.black() + range * blue;
  return info.black() + range * luma;
}

struct Bounds {
  double low;
  double high;
};

Bounds bounds_for(const Stops& stops, const Allowed& gray, Component component,
                  const VideoInfo& info) {
  Bounds bounds{HUGE_VAL, -HUGE_VAL};
  for (int level = gray.low; level <= gray.high; level = gray.next_after(level)) {
    const double sample = sample_for(stops, level, component, info);
    bounds = {std::min(bounds.low, sample), std::max(bounds.high, sample)};
  }
  return bounds;
}

/// The mean over the pixels that the sample at (x, y) stands for.
Allowed mean_of_pixels(const Stops& stops, const Grid<Allowed>& gray, Component component,
                       const VideoInfo& info, int x, int y) {
  const int step_x = info.format->step_x(component);
  const int step_y = info.format->step_y(component);
  Bounds sum{};
  int count = 0;
  for (int row = y * step_y; row < std::min(gray.height(), (y + 1) * step_y); ++row) {
    for (int column = x * step_x; column < std::min(gray.width(), (x + 1) * step_x); ++column) {
      const Bounds pixel = bounds_for(stops, gray.at(column, row), component, info);
      sum = {sum.low + pixel.low, sum.high + pixel.high};
      ++count;
    }
  }
  return rounded(sum.low / count, sum.high / count, 1, 0, info.format->max_value());
}

}  // namespace

Expectation in_colours(const Picture& picture, const Grid<Allowed>& gray, Colormap colormap) {
  if (colormap == Colormap::gray || picture.info.format->is_gray()) return in_gray(picture, gray);
  const Stops& stops = colormap == Colormap::brewer ? brewer_stops() : inferno_stops();
  Expectation expectation = unchanged(picture);
  for (auto& entry : expectation) {
    const Component component = entry.first;
    if (component == Component::alpha || component == Component::padding) continue;
    entry.second = make_grid(entry.second.width(), entry.second.height(), [&](int x, int y) {
      return mean_of_pixels(stops, gray, component, picture.info, x, y);
    });
  }
  return expectation;
}

}  // namespace cufilters::test
