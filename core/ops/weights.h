// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <vector>

#include "core/ops/needs.h"

namespace cufilters {

/// Weights of any sign and symmetry, the first of which meets the leftmost or topmost sample.
///
/// The ops that use them work in floats on centred samples, value - mid_value(), which halves their
/// rounding errors. A weighted sum starts at 0 and takes sum = fma(weight, value, sum), fused, from
/// the first weight to the last. A separable kernel sums columns first, then rows.
using Weights = std::vector<float>;

struct SeparableKernel {
  static constexpr int kMaxRadius = 127;

  Weights x;
  Weights y;

  Window window() const { return {static_cast<int>(x.size()) / 2, static_cast<int>(y.size()) / 2}; }
};

/// For each channel: result = floor(clamp(sum + offset, 0, max_value())).
using Offsets = std::array<float, kMaxChannels>;

}  // namespace cufilters
