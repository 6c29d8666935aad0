// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/gaussian.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace cufilters {
namespace {

std::vector<double> gaussian_taps(double sigma) {
  const auto radius = static_cast<int>(std::ceil(4 * sigma));
  std::vector<double> taps{1};
  double sum = 1;
  for (int distance = 1; distance <= radius; ++distance) {
    const double deviations = distance / sigma;
    taps.push_back(std::exp(-deviations * deviations / 2));
    sum += 2 * taps.back();
  }
  for (double& tap : taps) tap /= sum;
  return taps;
}

/// Rounds the running sum rather than each tap, so that errors cancel and the total is exact.
std::vector<std::uint16_t> to_fixed(const std::vector<double>& taps) {
  constexpr long kOne = 1L << FixedBlur::kTapBits;
  std::vector<std::uint16_t> fixed(taps.size());
  double tail = 0;
  long fixed_tail = 0;
  for (std::size_t distance = taps.size() - 1; distance > 0; --distance) {
    tail += taps[distance];
    fixed[distance] = static_cast<std::uint16_t>(std::lround(tail * kOne) - fixed_tail);
    fixed_tail += fixed[distance];
  }
  fixed[0] = static_cast<std::uint16_t>(kOne - 2 * fixed_tail);
  return fixed;
}

std::vector<float> to_float(const std::vector<double>& taps) {
  // Such taps change no result, and their products would be denormal, which is slow on a CPU.
  constexpr double kNegligible = 1e-15;
  std::vector<float> floats(taps.size());
  std::transform(taps.begin(), taps.end(), floats.begin(),
                 [](double tap) { return tap < kNegligible ? 0.0F : static_cast<float>(tap); });
  return floats;
}

}  // namespace

Op gaussian_op(double sigma_x, double sigma_y, int depth) {
  const SymmetricTaps<double> taps{gaussian_taps(sigma_x), gaussian_taps(sigma_y)};
  const Window window = taps.window();
  if (depth == 8 && std::max(window.radius_x, window.radius_y) <= FixedBlur::kMaxRadius) {
    return FixedBlur{{to_fixed(taps.x), to_fixed(taps.y)}};
  }
  return FloatBlur{{to_float(taps.x), to_float(taps.y)}};
}

}  // namespace cufilters
