// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>

#include "tests/filters/filter.h"
#include "tests/reference/weighted_mean.h"

namespace cufilters::test {

template <>
Expectation define(const BlurSettings& settings, const Picture& picture, std::any& /*history*/) {
  const double sigma_y = settings.sigma_y < 0 ? settings.sigma : settings.sigma_y;
  const std::optional<Signal> weights = alpha_weights(settings.weights, picture);
  return filter_components(settings, picture, [&](const ComponentView& view) {
    const double widest = std::max(settings.sigma / view.step_x, sigma_y / view.step_y);
    // Above a sigma of 8, 1% of full scale is promised. This is tighter: one level of 8 bits.
    const int tolerance = widest > 8 ? view.max_value / 255 : static_cast<int>(widest > 0);
    const Taps taps_x = gaussian_taps(settings.sigma / view.step_x);
    const Taps taps_y = gaussian_taps(sigma_y / view.step_y);
    if (weights && view.component != Component::alpha && widest > 0) {
      return weighted_mean(view, *weights, taps_x, taps_y, widest > 8 ? view.max_value / 100 : 1);
    }
    const Signal blurred = correlated(view.samples, taps_x, taps_y, view.outside);
    return transformed(
        blurred, [&](double value) { return rounded(value, value, tolerance, 0, view.max_value); });
  });
}

template <>
FilterCases cases_of<BlurSettings>() {
  using S = BlurSettings;
  FilterCases cases{
      .name = "blur",
      .typical = {S{}, S{.sigma = 0.75}, S{.sigma = 7.5, .sigma_y = 4.5},
                  S{.sigma = 9, .sigma_y = 2}, S{.sigma = 2, .weights = SampleWeights::alpha},
                  S{.sigma = 17, .sigma_y = 25}},
      .limits = {S{.sigma = 0, .sigma_y = 1}, S{.sigma = 1, .sigma_y = 0},
                 S{.sigma = 256, .sigma_y = 0}, S{.sigma = 0, .sigma_y = 256},
                 S{.sigma = 8, .sigma_y = 0.3}, S{.sigma = 0.3, .sigma_y = 8}},
      .widest = S{.sigma = 256},
      .neutral = {S{.sigma = 0}, S{.sigma = 0, .sigma_y = 0}},
      .random = [](Dice& dice) -> Settings {
        return S{.sigma = dice.up_to(dice.one_in(4) ? 40 : 8),
                 .sigma_y = dice.one_in(2) ? kAsHorizontal : dice.up_to(10),
                 .weights = dice.one_in(3) ? SampleWeights::alpha : SampleWeights::even};
      }};
  // The radius is 4 sigma, and kernels tend to change at its multiples of 8.
  for (const double sigma : {1e-300, 0.1, 0.25, 0.5,   1.0,  2.0,  2.25, 4.0,  4.25, 6.0,
                             6.25,   8.0, 8.01, 11.99, 12.0, 16.0, 16.1, 24.0, 50.0, 96.0}) {
    cases.limits.emplace_back(S{.sigma = sigma});
  }
  // The CPU has a loop for each radius up to 16, along each axis.
  for (int radius = 1; radius <= 16; ++radius)
    cases.limits.emplace_back(S{.sigma = radius / 4.0, .sigma_y = (17 - radius) / 4.0});
  // The GPU has a kernel for each pair of lengths of the two bands, the horizontal one in bytes.
  for (const double sigma : {0.5, 1.5, 1.75, 2.5, 2.75}) {
    for (const double sigma_y : {1.5, 3.0, 5.0, 7.0}) {
      cases.limits.emplace_back(S{.sigma = sigma, .sigma_y = sigma_y});
    }
  }
  return cases;
}

}  // namespace cufilters::test
