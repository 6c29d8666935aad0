// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/filters/filter.h"
#include "tests/reference/weighted_mean.h"

namespace cufilters::test {

template <>
Expectation define(const BoxBlurSettings& settings, const Picture& picture, std::any& /*history*/) {
  const std::optional<Signal> weights = alpha_weights(settings.weights, picture);
  return filter_components(settings, picture, [&](const ComponentView& view) {
    const int width = view.samples.width();
    const int height = view.samples.height();
    const Taps ones_x(2 * view.radius_x(settings.radius) + 1, 1.0);
    const Taps ones_y(2 * view.radius_y(settings.radius, settings.radius_y) + 1, 1.0);
    if (weights && view.component != Component::alpha && ones_x.size() * ones_y.size() > 1) {
      return weighted_mean(view, *weights, ones_x, ones_y, 1);
    }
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

template <>
FilterCases cases_of<BoxBlurSettings>() {
  using S = BoxBlurSettings;
  FilterCases cases{
      .name = "box_blur",
      .typical = {S{}, S{.radius = 2}, S{.radius = 9, .radius_y = 12},
                  S{.radius = 3, .weights = SampleWeights::alpha}, S{.radius = 17, .radius_y = 27}},
      .limits = {S{.radius = 0, .radius_y = 1}, S{.radius = 1, .radius_y = 0},
                 S{.radius = 1024, .radius_y = 0}, S{.radius = 0, .radius_y = 1024}},
      .widest = S{.radius = 1024},
      .neutral = {S{.radius = 0}, S{.radius = 0, .radius_y = 0}},
      .random = [](Dice& dice) -> Settings {
        return S{.radius = dice.mostly_small(dice.one_in(4) ? 200 : 12),
                 .radius_y = dice.one_in(2) ? kAsHorizontal : dice.between(0, 40),
                 .weights = dice.one_in(3) ? SampleWeights::alpha : SampleWeights::even};
      }};
  // Sums of bytes outgrow 16 bits at radius 8, and those of 16-bit samples 32 bits at radius 128.
  for (const int radius : {3, 7, 8, 31, 32, 33, 127, 128, 129}) {
    cases.limits.emplace_back(S{.radius = radius});
  }
  // The CPU's sums outgrow 22 bits at radius 4, 32 or 64, by depth, and 31 bits at radius 91.
  for (const int radius : {4, 63, 64, 90, 91}) cases.limits.emplace_back(S{.radius = radius});
  cases.borders.push_back(Border::inside);
  return cases;
}

}  // namespace cufilters::test
