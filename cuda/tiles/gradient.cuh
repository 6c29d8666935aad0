// SPDX-License-Identifier: LGPL-2.1-or-later
// Sobel gradients in floats. They are integers below 2^24, so fused operations change no bit.
#pragma once

#include "cuda/tiles/strip.cuh"

namespace cufilters::cuda {

/// One row's share of the gradients at a sample.
struct RowGradient {
  float difference;
  float smoothed;
};

inline __device__ RowGradient row_gradient(float left, float centre, float right) {
  return {right - left, fmaf(2, centre, left + right)};
}

inline __device__ float2 gradient(RowGradient above, RowGradient middle, RowGradient below) {
  return {fmaf(2, middle.difference, above.difference + below.difference),
          below.smoothed - above.smoothed};
}

template <typename Sample>
__device__ float squared_length(float2 g) {
  // Only the squares of 8-bit gradients are exact.
  return sizeof(Sample) == 1 ? fmaf(g.x, g.x, g.y * g.y) : g.x * g.x + g.y * g.y;
}

/// The correctly rounded root of 0, or of a value of at least 2^-48. sqrtf gives the same, but
/// takes a slow path at 0, which is the commonest gradient there is.
inline __device__ float exact_root(float value) {
  float inverse;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(fmaxf(value, 0x1p-48F)));
  const float root = value * inverse;
  return fmaf(fmaf(-root, root, value), 0.5F * inverse, root);
}

}  // namespace cufilters::cuda
