// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cmath>

#include "tests/reference/components.h"
#include "tests/reference/definitions.h"

namespace cufilters::test {

Expectation define(const SharpenSettings& settings, const Picture& picture) {
  const int tolerance = static_cast<int>(1 + settings.amount);
  return filter_components(settings, picture, [&](const ComponentView& view) {
    const Signal blurred = correlated(view.samples, gaussian_taps(settings.sigma / view.step_x),
                                      gaussian_taps(settings.sigma / view.step_y), view.outside);
    const auto around = [&](double value) {
      return rounded(value, value, tolerance, 0, view.max_value);
    };
    return make_grid(blurred.width(), blurred.height(), [&](int x, int y) {
      const double sample = view.samples.at(x, y);
      const double detail = sample - blurred.at(x, y);
      const Allowed sharpened = around(sample + settings.amount * detail);
      const double excess = std::abs(detail) - settings.threshold * view.max_value;
      if (settings.threshold == 0 || excess > 1) return sharpened;
      return excess < -1 ? around(sample) : either(around(sample), sharpened);
    });
  });
}

}  // namespace cufilters::test
