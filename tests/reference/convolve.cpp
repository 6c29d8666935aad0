// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "tests/reference/components.h"
#include "tests/reference/definitions.h"

namespace cufilters::test {
namespace {

constexpr double kLargestAbsoluteSum = 16;

/// The whole 2-D kernel, before any division.
Signal whole_kernel(const Convolution& settings, bool separable) {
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

Expectation define(const Convolution& settings, const Picture& picture) {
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

}  // namespace cufilters::test
