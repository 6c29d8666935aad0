// SPDX-License-Identifier: LGPL-2.1-or-later
// Words as sets of bits.
#pragma once

#include <cstring>

#include "cuda/tiles/plane_io.cuh"

namespace cufilters::cuda {

constexpr int kWordBits = 32;

template <typename To, typename From>
__device__ To same_bits(From from) {
  To to;
  memcpy(static_cast<void*>(&to), &from, sizeof(to));
  return to;
}

/// The `count` lowest bits, however far outside 0..32 that lies.
inline __device__ Word low_bits(int count) {
  return __funnelshift_lc(~Word{0}, 0, max(count, 0));
}

/// The operands of logic(), in the formula that it is given.
constexpr int kFirst = 0xF0;
constexpr int kSecond = 0xCC;
constexpr int kThird = 0xAA;

/// One instruction, where the compiler often takes two.
template <int Formula>
__device__ Word logic(Word first, Word second, Word third) {
  Word result;
  asm("lop3.b32 %0, %1, %2, %3, %4;"
      : "=r"(result)
      : "r"(first), "r"(second), "r"(third), "n"(Formula & 0xFF));
  return result;
}

/// The bits of `ones` where `mask` is set, and else those of `zeros`.
inline __device__ Word choose_bits(Word mask, Word ones, Word zeros) {
  return logic<(kFirst & kSecond) | (~kFirst & kThird)>(mask, ones, zeros);
}

/// Transposes matrices of 32 x 32 bits, of which each lane has a row.
template <int Count>
__device__ void transpose_bits(Words<Count>& rows) {
  Word low_columns = 0x0000FFFF;
#pragma unroll
  for (int distance = kWarpSize / 2; distance > 0; distance /= 2) {
    const bool low_row = (threadIdx.x & distance) == 0;
    const Word bytes = distance == 16 ? (low_row ? 0x5410 : 0x3276) : (low_row ? 0x6240 : 0x3715);
    const Word kept = low_row ? low_columns : ~low_columns;
    const int turn = low_row ? distance : kWarpSize - distance;
#pragma unroll
    for (Word& row : rows) {
      const Word other = __shfl_xor_sync(kWholeWarp, row, distance);
      row = distance >= 8 ? __byte_perm(row, other, bytes)
                          : choose_bits(kept, row, __funnelshift_l(other, other, turn));
    }
    low_columns ^= low_columns << distance / 2;
  }
}

/// The place of the `count`-th set bit, where the lowest is the first.
inline __device__ int place_of_set_bit(Word bits, int count) {
  int place = 0;
#pragma unroll
  for (int step = 16; step > 0; step /= 2) {
    if (__popc(bits << (kWordBits - step - place)) < count) place += step;
  }
  return place;
}

}  // namespace cufilters::cuda
