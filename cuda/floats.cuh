// SPDX-License-Identifier: LGPL-2.1-or-later
// Between samples and floats, without the GPU's conversion instructions, which are slow.
#pragma once

#include "core/ops.h"
#include "cuda/launch.cuh"

namespace cufilters::cuda {

/// Floats from 2^23 up hold an integer in their low bits, which makes conversions one addition.
constexpr float kIntegerFloat = 0x1p23F;
constexpr Word kIntegerFloatBits = 0x4B000000;

/// floor(value) + `offset` in the low bits, for a value that is not negative.
inline __device__ Word floor_bits(float value, float offset = 0) {
  return __float_as_uint(__fadd_rd(value, kIntegerFloat + offset));
}

inline __device__ Word clamped_floor_bits(float value, float highest, float offset = 0) {
  return floor_bits(fminf(fmaxf(value, 0), highest), offset);
}

/// The level, in the low bits.
inline __device__ Word draw(const Drawing& drawing, float strength) {
  const auto range = static_cast<float>(drawing.range);
  const float v = strength * drawing.scale;
  const float step = v >= drawing.cutoff ? range : 0;
  return floor_bits(drawing.binary ? step : fminf(v + 0.5F, range),
                    static_cast<float>(drawing.black));
}

}  // namespace cufilters::cuda
