// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/components.h"
#include "tests/reference/definitions.h"

namespace cufilters::test {

Expectation define(const BlurSettings& settings, const Picture& picture) {
  const double sigma_y = settings.sigma_y < 0 ? settings.sigma : settings.sigma_y;
  const int tolerance = settings.sigma == 0 && sigma_y == 0 ? 0 : 1;
  return filter_components(settings, picture, [&](const ComponentView& view) {
    const Signal blurred = correlated(view.samples, gaussian_taps(settings.sigma / view.step_x),
                                      gaussian_taps(sigma_y / view.step_y), view.outside);
    return transformed(
        blurred, [&](double value) { return rounded(value, value, tolerance, 0, view.max_value); });
  });
}

}  // namespace cufilters::test
