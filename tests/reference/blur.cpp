// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>

#include "tests/reference/components.h"
#include "tests/reference/definitions.h"

namespace cufilters::test {

Expectation define(const BlurSettings& settings, const Picture& picture) {
  const double sigma_y = settings.sigma_y < 0 ? settings.sigma : settings.sigma_y;
  return filter_components(settings, picture, [&](const ComponentView& view) {
    const double widest = std::max(settings.sigma / view.step_x, sigma_y / view.step_y);
    // Above a sigma of 8, 1% of full scale is promised. This is tighter: one level of 8 bits.
    const int tolerance = widest > 8 ? view.max_value / 255 : static_cast<int>(widest > 0);
    const Signal blurred = correlated(view.samples, gaussian_taps(settings.sigma / view.step_x),
                                      gaussian_taps(sigma_y / view.step_y), view.outside);
    return transformed(
        blurred, [&](double value) { return rounded(value, value, tolerance, 0, view.max_value); });
  });
}

}  // namespace cufilters::test
