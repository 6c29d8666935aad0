// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/components.h"
#include "tests/reference/definitions.h"

namespace cufilters::test {

Expectation define(const BoxBlurSettings& settings, const Picture& picture) {
  return filter_components(settings, picture, [&](const ComponentView& view) {
    const int width = view.samples.width();
    const int height = view.samples.height();
    const Taps ones_x(2 * view.radius_x(settings.radius) + 1, 1.0);
    const Taps ones_y(2 * view.radius_y(settings.radius, settings.radius_y) + 1, 1.0);
    const double outside_counts = settings.border == Border::inside ? 0 : 1;

    const Signal sums = correlated(view.samples, ones_x, ones_y,
                                   {settings.border, outside_counts * view.outside.black});
    const Signal counts =
        correlated(Signal(width, height, 1), ones_x, ones_y, {settings.border, outside_counts});
    return make_grid(width, height, [&](int x, int y) {
      const double mean = sums.at(x, y) / counts.at(x, y);
      return rounded(mean, mean, 0, 0, view.max_value);
    });
  });
}

}  // namespace cufilters::test
