// SPDX-License-Identifier: LGPL-2.1-or-later
#include <bit>

#include "cuda/kernels.h"
#include "cuda/wide_window.cuh"

namespace cufilters::cuda {
namespace {

struct WeightedSums {
  using Column = float;
  using Total = float;

  const float* taps_x;
  const float* taps_y;

  __device__ float add_rows(float sum, int distance, Word samples) const {
    return sum + __ldg(taps_y + distance) * static_cast<float>(samples);
  }

  __device__ float add_columns(float total, int distance, float columns) const {
    return total + __ldg(taps_x + distance) * columns;
  }

  __device__ Word result(float total, const Pass& pass, int, int) const {
    return min(static_cast<int>(total + 0.5F), pass.format.max_value());
  }
};

}  // namespace

Coefficients coefficients(const FloatBlur& op, const PlaneFormat& /*format*/) {
  Coefficients words;
  for (const float tap : op.taps.x) words.push_back(std::bit_cast<Word>(tap));
  for (const float tap : op.taps.y) words.push_back(std::bit_cast<Word>(tap));
  return words;
}

void launch(const FloatBlur& op, const Launch& with) {
  const auto* taps = static_cast<const float*>(with.coefficients);
  launch_wide_window(WeightedSums{taps, taps + op.taps.x.size()}, op.taps.window(), with);
}

}  // namespace cufilters::cuda
