// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/reference/components.h"
#include "tests/reference/definitions.h"

namespace cufilters::test {

Expectation define(const MedianSettings& settings, const Picture& picture) {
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

}  // namespace cufilters::test
