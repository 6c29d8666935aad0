// SPDX-License-Identifier: LGPL-2.1-or-later
// Between samples and floats. Most of the GPU's conversion instructions are slow.
#pragma once

#include "cuda/tiles/launch.cuh"

namespace cufilters::cuda {

/// Floats from 2^23 up hold an integer in their low bits, which makes conversions one addition.
constexpr float kIntegerFloat = 0x1p23F;
constexpr Word kIntegerFloatBits = 0x4B000000;

/// floor(value) + `offset` in the low bits, for a value that is not negative.
inline __device__ Word floor_bits(float value, float offset = 0) {
  return __float_as_uint(__fadd_rd(value, kIntegerFloat + offset));
}

inline __device__ Word clamped_floor_bits(float value, float highest) {
  return floor_bits(fminf(fmaxf(value, 0), highest));
}

/// Shifts `word` up by two bytes, and puts in two floors, clamped. From sm_86 on this is one
/// instruction.
inline __device__ Word push_bytes(float low, float high, Word word) {
  asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %0;"
      : "+r"(word)
      : "r"(__float2int_rz(high)), "r"(__float2int_rz(low)));
  return word;
}

/// Two floors, clamped to 16 bits.
inline __device__ Word pack_halves(float low, float high) {
  Word word;
  asm("cvt.pack.sat.u16.s32 %0, %1, %2;"
      : "=r"(word)
      : "r"(__float2int_rz(high)), "r"(__float2int_rz(low)));
  return word;
}

}  // namespace cufilters::cuda
