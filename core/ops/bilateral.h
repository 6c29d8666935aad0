// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <vector>

#include "core/ops/exponential.h"
#include "core/ops/needs.h"

namespace cufilters {

/// Filters one plane of one channel, or three that share their weights, to as many outputs. For
/// each neighbour with a weight by distance, in reading order, with every a * b + c fused:
///
/// 1. t = min(D², widest_square), where D is the sum of its absolute differences from the centre.
/// 2. r = t * slope + kRoundsToWhole, and f = t * slope + (kRoundsToWhole - r).
/// 3. closeness = series() at f by Horner's rule, with r's low bits added to its exponent.
/// 4. w = closeness * the weight by distance; total = total + w; sum = w * value + sum.
///
/// At first total is 1 and sum is the centre's value. The result is floor(sum / total + 0.5). Above
/// 8 bits, values count from the centre's, and the result is floor(sum / total + (centre + 0.5)).
struct Bilateral {
  static constexpr int kMaxRadius = 15;
  /// No weight is below 2 to this, so that no product is a denormal.
  static constexpr double kLeastExponent = -40;

  Window window;
  std::vector<float> by_distance;  // in reading order; 0 for the centre and outside the disc
  float slope;
  float widest_square;

  /// A quadratic is within 0.2% of 2^f, which moves an 8-bit result by at most a quarter.
  template <typename Sample>
  static constexpr auto series() {
    if constexpr (sizeof(Sample) == 1) {
      return std::array{0.2399F, 0.7029F, 1.0F};
    } else {
      return exp2_series();
    }
  }

  Needs needs() const { return needs_of(window); }
};

}  // namespace cufilters
