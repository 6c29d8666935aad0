// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "tests/filters/filter.h"
#include "tests/reference/components.h"
#include "tests/support/kernels.h"

namespace cufilters::test {
namespace {

constexpr double kLargestAbsoluteSum = 16;

/// The whole 2-D kernel, before any division.
Signal whole_kernel(const ConvolveSettings& settings, bool separable) {
  const auto count = [](const auto& list) { return std::max(1, static_cast<int>(list.size())); };
  if (!separable) {
    return make_grid(count(settings.kernel.front()), count(settings.kernel),
                     [&](int x, int y) { return settings.kernel[y].at(x); });
  }
  const auto tap = [](const Taps& taps, int index) { return taps.empty() ? 1 : taps[index]; };
  return make_grid(count(settings.horizontal), count(settings.vertical), [&](int x, int y) {
    return tap(settings.horizontal, x) * tap(settings.vertical, y);
  });
}

Signal correlated_directly(const Signal& signal, const Signal& kernel, Outside outside) {
  const Signal padded = extended(signal, kernel.width() / 2, kernel.height() / 2, outside);
  return make_grid(signal.width(), signal.height(), [&](int x, int y) {
    double sum = 0;
    for (int dy = 0; dy < kernel.height(); ++dy) {
      for (int dx = 0; dx < kernel.width(); ++dx) {
        sum += kernel.at(dx, dy) * padded.at(x + dx, y + dy);
      }
    }
    return sum;
  });
}

}  // namespace

/// Throws if the final weights' absolute sum is above 16, where no tolerance is promised.
template <>
Expectation define(const ConvolveSettings& settings, const Picture& picture,
                   std::any& /*history*/) {
  const bool has_taps = !settings.horizontal.empty() || !settings.vertical.empty();
  if (!has_taps && settings.kernel.empty()) return unchanged(picture);
  const bool separable = settings.kernel.empty() || (has_taps && !settings.kernel_set_last);
  const Signal kernel = whole_kernel(settings, separable);

  double sum = 0;
  double absolute_sum = 0;
  for (const double weight : kernel.values()) {
    sum += weight;
    absolute_sum += std::abs(weight);
  }
  const bool divides = settings.normalize && sum != 0 && std::abs(sum) >= absolute_sum / 1e6;
  const double divisor = divides ? sum : 1;
  const double gain = absolute_sum / std::abs(divisor);
  if (gain > kLargestAbsoluteSum) throw std::invalid_argument("the kernel is too strong to check");
  const int tolerance = picture.info.format->depth > 12 ? std::max(1, static_cast<int>(gain)) : 1;

  const auto or_one = [](const Taps& taps) { return taps.empty() ? Taps{1} : taps; };
  return filter_components(settings, picture, [&](const ComponentView& view) {
    const double zero = view.is_chroma ? view.outside.black : 0;
    const double offset = view.is_chroma ? zero : settings.bias * view.max_value;
    const Signal samples = transformed(view.samples, [&](double value) { return value - zero; });
    const Outside outside{settings.border, view.outside.black - zero};
    const Signal sums = separable ? correlated(samples, or_one(settings.horizontal),
                                               or_one(settings.vertical), outside)
                                  : correlated_directly(samples, kernel, outside);
    return transformed(sums, [&](double weighted) {
      const double value = weighted / divisor + offset;
      return rounded(value, value, tolerance, 0, view.max_value);
    });
  });
}

template <>
FilterCases cases_of<ConvolveSettings>() {
  using S = ConvolveSettings;
  FilterCases cases{
      .name = "convolve",
      .typical = {S{.kernel = lopsided_kernel(3, 3)}, S{.kernel = lopsided_kernel(5, 5)},
                  S{.kernel = {{0.5, -1, 0, 0, 0.25, 0, -0.25},
                               {0, 0, 0.125, 0, 0, 0, 0},
                               {0, 0, 0, 0, 0, 0.25, 0}},
                    .normalize = false,
                    .bias = 0.5},
                  S{.horizontal = lopsided_taps(7), .vertical = lopsided_taps(11)}},
      .limits = {S{.horizontal = {1, 2, 4}}, S{.vertical = {1, 2, 4}},
                 S{.horizontal = lopsided_taps(255)}, S{.vertical = lopsided_taps(255)},
                 S{.horizontal = {-1, -2, -1}, .vertical = {1e12, 0, 1e12}},
                 S{.horizontal = {1e12, 0, -1e12}, .vertical = {1e-12}, .normalize = false},
                 S{.horizontal = {-1, 0, 1}, .vertical = {1, 2, 1}, .bias = 0.5},
                 S{.horizontal = {1, -1, 1e-7}}, S{.horizontal = {0}}, S{.kernel = {{0, 0, 0}}},
                 S{.kernel = {{-1}}, .normalize = false, .bias = 1},
                 S{.kernel = {{16}}, .normalize = false, .bias = -1},
                 S{.horizontal = {1}, .bias = 0.1},
                 S{.kernel = {{0, -1, 0}, {-1, 5, -1}, {0, -1, 0}}},
                 S{.kernel = {{-1, -1, -1}, {-1, 8, -1}, {-1, -1, -1}}},
                 S{.horizontal = {1, 0, 0}, .kernel = {{0, 0, 1}}},
                 S{.horizontal = {1, 0, 0}, .kernel = {{0, 0, 1}}, .kernel_set_last = true}},
      .widest = S{.horizontal = lopsided_taps(255), .vertical = lopsided_taps(255)},
      .neutral = {S{}, S{.horizontal = {3}}, S{.kernel = {{0, 0, 0}, {0, 1, 0}, {0, 0, 0}}}},
      .keeps_flat_frames = false,
      .random = [](Dice& dice) -> Settings {
        const auto side = [&](int most) { return 2 * dice.mostly_small(most / 2 + 1) - 1; };
        S settings{.bias = dice.one_in(2) ? 0 : dice.up_to(1) - 0.5};
        const int most = dice.one_in(4) ? 31 : 7;
        const int width = side(most);
        const int height = side(most);
        if (dice.one_in(2)) {
          settings.kernel = lopsided_kernel(width, height);
        } else {
          settings.horizontal = lopsided_taps(width);
          settings.vertical = lopsided_taps(height);
        }
        return settings;
      }};
  for (const auto [width, height] :
       {std::array{31, 1}, {1, 31}, {3, 5}, {5, 3}, {5, 7}, {7, 7}, {11, 3}, {31, 31}}) {
    cases.limits.emplace_back(S{.kernel = lopsided_kernel(width, height)});
  }
  // The GPU changes kernels after 7 and 13 taps.
  for (const auto [width, height] : {std::array{7, 7}, {9, 3}, {13, 13}, {15, 3}, {3, 15}}) {
    cases.limits.emplace_back(
        S{.horizontal = lopsided_taps(width), .vertical = lopsided_taps(height, 1)});
  }
  return cases;
}

}  // namespace cufilters::test
