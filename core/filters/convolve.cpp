// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "core/filters.h"
#include "core/text/kernel_text.h"
#include "filters/common/components.h"
#include "filters/common/weights.h"

namespace cufilters {
namespace {

using Taps = std::vector<double>;

double sum_of(const Taps& taps) {
  return std::accumulate(taps.begin(), taps.end(), 0.0);
}

/// How much of the taps' absolute sum is left in their sum.
double balance_of(const Taps& taps) {
  const double absolute = std::accumulate(
      taps.begin(), taps.end(), 0.0, [](double sum, double tap) { return sum + std::abs(tap); });
  return absolute == 0 ? 0 : std::abs(sum_of(taps)) / absolute;
}

bool can_normalize(double balance) {
  return balance >= 1e-6;
}

void normalize(Taps& taps) {
  const double sum = sum_of(taps);
  for (double& tap : taps) tap /= sum;
}

bool is_identity(const Taps& taps) {
  for (std::size_t index = 0; index < taps.size(); ++index) {
    if (taps[index] != (index == taps.size() / 2 ? 1 : 0)) return false;
  }
  return true;
}

Plan plan_separable(const ConvolveSettings& settings, const Format& format, Taps x, Taps y) {
  if (x.empty()) x = {1};
  if (y.empty()) y = {1};
  if (settings.normalize && can_normalize(balance_of(x) * balance_of(y))) {
    normalize(x);
    normalize(y);
  }
  if (is_identity(x) && is_identity(y) && settings.bias == 0) return copy_plan(format);
  return plan_components(settings, format, [&](const PlaneFormat& plane) -> Op {
    return Separable{{to_weights(x), to_weights(y)},
                     offsets_for(plane, sum_of(x) * sum_of(y), settings.bias)};
  });
}

Plan plan_matrix(const ConvolveSettings& settings, const Format& format, KernelMatrix matrix) {
  Taps& taps = matrix.taps;
  if (settings.normalize && can_normalize(balance_of(taps))) normalize(taps);
  if (is_identity(taps) && settings.bias == 0) return copy_plan(format);
  return plan_components(settings, format, [&](const PlaneFormat& plane) -> Op {
    return Convolve{{matrix.width / 2, matrix.height / 2},
                    to_weights(taps),
                    offsets_for(plane, sum_of(taps), settings.bias)};
  });
}

/// The kind of kernel that is not in use has no taps.
struct Kernel {
  Taps x;
  Taps y;
  KernelMatrix matrix;
};

Kernel kernel_of(const ConvolveSettings& settings) {
  Taps x = read_taps("horizontal", settings.horizontal);
  Taps y = read_taps("vertical", settings.vertical);
  KernelMatrix matrix = read_kernel("kernel", settings.kernel);
  const bool has_taps = !x.empty() || !y.empty();
  if (!matrix.taps.empty() && (settings.kernel_set_last || !has_taps)) {
    return {{}, {}, std::move(matrix)};
  }
  return {std::move(x), std::move(y), {}};
}

}  // namespace

Plan make_plan(const ConvolveSettings& settings, const Format& format) {
  const auto [x, y, matrix] = kernel_of(settings);
  if (!matrix.taps.empty()) return plan_matrix(settings, format, matrix);
  return x.empty() && y.empty() ? copy_plan(format) : plan_separable(settings, format, x, y);
}

bool amplifies_rounding(const ConvolveSettings& settings) {
  if (!settings.normalize) return false;
  const Kernel kernel = kernel_of(settings);
  double balance = 1;
  bool nearly_cancels = false;
  for (const Taps* taps : {&kernel.x, &kernel.y, &kernel.matrix.taps}) {
    if (taps->empty()) continue;
    balance *= balance_of(*taps);
    // A wide sharpening kernel is as finely balanced, but its sum is 1 or more.
    nearly_cancels |= balance_of(*taps) < 0.05 && std::abs(sum_of(*taps)) < 0.5;
  }
  return nearly_cancels && can_normalize(balance);
}

}  // namespace cufilters
