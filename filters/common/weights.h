// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/ops/weights.h"

namespace cufilters {

inline Weights to_weights(const std::vector<double>& exact) {
  // Such weights change no result, and their products would be denormal, which is slow on a CPU.
  constexpr double kNegligible = 1e-15;
  Weights weights(exact.size());
  std::ranges::transform(exact, weights.begin(), [](double weight) {
    return std::abs(weight) < kNegligible ? 0.0F : static_cast<float>(weight);
  });
  return weights;
}

/// For a kernel whose weights sum to `gain`. `bias` is a share of the largest value.
inline Offsets offsets_for(const PlaneFormat& plane, double gain, double bias) {
  Offsets offsets{};
  for (int channel = 0; channel < plane.channels; ++channel) {
    // Chroma stays about its neutral level, or an edge kernel would turn the picture green.
    const double level = is_chroma(plane.components[channel])
                             ? plane.mid_value()
                             : gain * plane.mid_value() + bias * plane.max_value();
    offsets[channel] = static_cast<float>(level + 0.5);
  }
  return offsets;
}

}  // namespace cufilters
