// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/filters/filter.h"
#include "tests/reference/components.h"

namespace cufilters::test {

template <>
Expectation define(const MedianSettings& settings, const Picture& picture, std::any& /*history*/) {
  return filter_components(settings, picture, [&](const ComponentView& view) {
    const int radius_x = view.radius_x(settings.radius);
    const int radius_y = view.radius_y(settings.radius, settings.radius_y);
    const Signal padded = extended(view.samples, radius_x, radius_y, view.outside);
    const int count = (2 * radius_x + 1) * (2 * radius_y + 1);
    const int index =
        std::min(count - 1, static_cast<int>(std::floor(count * settings.percentile / 100)));

    std::vector<double> window;
    return make_grid(view.samples.width(), view.samples.height(), [&](int x, int y) {
      window.clear();
      for (int dy = 0; dy <= 2 * radius_y; ++dy) {
        for (int dx = 0; dx <= 2 * radius_x; ++dx) window.push_back(padded.at(x + dx, y + dy));
      }
      std::nth_element(window.begin(), window.begin() + index, window.end());
      return exactly(static_cast<int>(window[index]));
    });
  });
}

template <>
FilterCases cases_of<MedianSettings>() {
  using S = MedianSettings;
  FilterCases cases{.name = "median",
                    .typical = {S{}, S{.radius = 2},
                                S{.radius = 4, .radius_y = 3, .percentile = 30}, S{.radius = 7}},
                    .limits = {S{.radius = 0, .radius_y = 1}, S{.radius = 1, .radius_y = 0},
                               S{.radius = 127, .radius_y = 0}, S{.radius = 0, .radius_y = 127},
                               S{.radius = 1, .radius_y = 2}, S{.radius = 2, .radius_y = 1},
                               S{.radius = 15, .radius_y = 1}, S{.radius = 16, .radius_y = 0},
                               S{.radius = 95, .radius_y = 0}, S{.radius = 96, .radius_y = 0},
                               S{.radius = 0, .radius_y = 60}, S{.radius = 0, .radius_y = 61}},
                    .widest = S{.radius = 127},
                    .neutral = {S{.radius = 0}, S{.radius = 0, .radius_y = 0, .percentile = 100}},
                    .random = [](Dice& dice) -> Settings {
                      return S{.radius = dice.mostly_small(dice.one_in(4) ? 24 : 6),
                               .radius_y = dice.one_in(2) ? kAsHorizontal : dice.between(0, 6),
                               .percentile = dice.one_in(2) ? 50 : dice.up_to(100)};
                    }};
  // A window of radius 8 is the first with more samples than a byte can count.
  for (const int radius : {3, 4, 5, 6, 8, 9, 10}) cases.limits.emplace_back(S{.radius = radius});
  // The CPU changes its method at an area that depends on the depth and the vectors' size.
  for (const auto [radius, radius_y] :
       {std::array{8, 3}, {7, 6}, {33, 1}, {4, 3}, {6, 6}, {9, 9}, {0, 112}}) {
    cases.limits.emplace_back(S{.radius = radius, .radius_y = radius_y, .percentile = 70});
  }
  for (const int radius : {1, 2, 3}) {
    for (const double percentile : {0.0, 20.0, 99.9, 100.0}) {
      cases.limits.emplace_back(S{.radius = radius, .percentile = percentile});
    }
  }
  return cases;
}

}  // namespace cufilters::test
