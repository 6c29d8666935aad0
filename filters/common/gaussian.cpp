// SPDX-License-Identifier: LGPL-2.1-or-later
#include "filters/common/gaussian.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "filters/common/weights.h"

namespace cufilters {
namespace {

constexpr int kWidestExactSigma = 8;
static_assert(4 * kWidestExactSigma <= FixedBlur::kMaxRadius);

/// From the centre outwards.
std::vector<double> half_bell(double sigma) {
  const int radius = gaussian_radius(sigma);
  const std::vector<double> bell = gaussian_bell(sigma, radius);
  return {bell.begin() + radius, bell.end()};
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

struct CoarseSigma {
  int shift = 0;
  double sigma;  // in the grid's points
};

CoarseSigma on_coarse_grid(double sigma) {
  if (sigma <= kWidestExactSigma) return {.sigma = sigma};
  // The error grows with the square of the spacing.
  constexpr double kLeastPointsInSigma = 3;
  const int shift = std::ilogb(sigma / kLeastPointsInSigma);
  const double spacing = 1 << shift;
  const double tent_variance = (spacing * spacing - 1) / 6;
  const double spline_variance = spacing * spacing / 4;
  return {shift, std::sqrt(sigma * sigma - tent_variance - spline_variance) / spacing};
}

CoarseBlur coarse_blur(double sigma_x, double sigma_y) {
  const CoarseSigma x = on_coarse_grid(sigma_x);
  const CoarseSigma y = on_coarse_grid(sigma_y);
  const Offsets offsets = offsets_for({.depth = kCoarseDepth}, 1, 0);
  return {x.shift, y.shift, {gaussian_kernel(x.sigma, y.sigma), offsets}};
}

}  // namespace

int gaussian_radius(double sigma) {
  return static_cast<int>(std::ceil(4 * sigma));
}

std::vector<double> gaussian_bell(double sigma, int radius) {
  std::vector<double> taps(2 * radius + 1, 1);
  double sum = 1;
  for (int distance = 1; distance <= radius; ++distance) {
    const double deviations = distance / sigma;
    taps[radius - distance] = taps[radius + distance] = std::exp(-deviations * deviations / 2);
    sum += 2 * taps[radius + distance];
  }
  for (double& tap : taps) tap /= sum;
  return taps;
}

SeparableKernel gaussian_kernel(double sigma_x, double sigma_y) {
  return {to_weights(gaussian_bell(sigma_x, gaussian_radius(sigma_x))),
          to_weights(gaussian_bell(sigma_y, gaussian_radius(sigma_y)))};
}

Op gaussian_op(double sigma_x, double sigma_y, const PlaneFormat& plane) {
  const double widest = std::max(sigma_x, sigma_y);
  if (widest > kWidestExactSigma) return coarse_blur(sigma_x, sigma_y);
  if (plane.depth == 8) {
    return FixedBlur{{to_fixed(half_bell(sigma_x)), to_fixed(half_bell(sigma_y))}};
  }
  return Separable{gaussian_kernel(sigma_x, sigma_y), offsets_for(plane, 1, 0)};
}

}  // namespace cufilters
