// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cmath>

#include "tests/filters/filter.h"
#include "tests/reference/components.h"

namespace cufilters::test {

template <>
Expectation define(const SharpenSettings& settings, const Picture& picture, std::any& /*history*/) {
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

template <>
FilterCases cases_of<SharpenSettings>() {
  using S = SharpenSettings;
  return {.name = "sharpen",
          .typical = {S{}, S{.luma_only = false, .sigma = 3.5, .amount = 0.9, .threshold = 0.1}},
          .limits = {S{.sigma = 1e-300}, S{.sigma = 0.25}, S{.sigma = 0.5}, S{.sigma = 1.25},
                     S{.luma_only = false, .sigma = 1.5}, S{.sigma = 1.75}, S{.sigma = 2},
                     S{.sigma = 8}, S{.amount = 8}, S{.threshold = 0.01}, S{.threshold = 1},
                     S{.luma_only = false, .filter_alpha = true, .sigma = 8, .amount = 8}},
          .widest = S{.luma_only = false, .sigma = 8, .amount = 0.9},
          .neutral = {S{.sigma = 0}, S{.amount = 0}},
          .random = [](Dice& dice) -> Settings {
            return S{.sigma = dice.up_to(dice.one_in(3) ? 8 : 2),
                     .amount = dice.up_to(dice.one_in(3) ? 8 : 1),
                     .threshold = dice.one_in(2) ? dice.up_to(0.3) : 0};
          }};
}

}  // namespace cufilters::test
