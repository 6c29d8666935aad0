// SPDX-License-Identifier: LGPL-2.1-or-later
// Exact products of small matrices of bytes, on the tensor cores. A matrix is spread over a warp:
// lane 4 * group + slot holds the parts named below.
#pragma once

#include <array>

#include "cuda/tiles/launch.cuh"

namespace cufilters::cuda {

constexpr int kMatrixSide = 16;
constexpr int kMatrixGroups = 8;
constexpr int kMatrixSlots = 4;

/// 16 x 16: columns 4 * slot to 4 * slot + 3, of row `group` and of row `group` + 8.
struct LeftMatrix {
  Word upper;
  Word lower;
};

/// 16 x 8: rows 4 * slot to 4 * slot + 3, of column `group`.
using RightMatrix = Word;

/// 16 x 8: columns 2 * slot and 2 * slot + 1 of row `group`, then those of row `group` + 8.
using SumMatrix = std::array<Word, 4>;

inline __device__ void multiply_add(LeftMatrix left, RightMatrix right, SumMatrix& sum) {
#if __CUDA_ARCH__ >= 800
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.s32.u8.u8.s32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
      : "+r"(sum[0]), "+r"(sum[1]), "+r"(sum[2]), "+r"(sum[3])
      : "r"(left.upper), "r"(left.lower), "r"(right));
#else
  asm volatile(
      "mma.sync.aligned.m8n8k16.row.col.s32.u8.u8.s32 {%0,%1}, {%4}, {%6}, {%0,%1};"
      "mma.sync.aligned.m8n8k16.row.col.s32.u8.u8.s32 {%2,%3}, {%5}, {%6}, {%2,%3};"
      : "+r"(sum[0]), "+r"(sum[1]), "+r"(sum[2]), "+r"(sum[3])
      : "r"(left.upper), "r"(left.lower), "r"(right));
#endif
}

/// 16 x 32, as its left and its right half.
struct alignas(16) WideMatrix : std::array<LeftMatrix, 2> {};

inline __device__ void multiply_add(WideMatrix left, RightMatrix upper, RightMatrix lower,
                                    SumMatrix& sum) {
#if __CUDA_ARCH__ >= 800
  asm volatile(
      "mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9},"
      "{%0,%1,%2,%3};"
      : "+r"(sum[0]), "+r"(sum[1]), "+r"(sum[2]), "+r"(sum[3])
      : "r"(left[0].upper), "r"(left[0].lower), "r"(left[1].upper), "r"(left[1].lower), "r"(upper),
        "r"(lower));
#else
  multiply_add(left[0], upper, sum);
  multiply_add(left[1], lower, sum);
#endif
}

}  // namespace cufilters::cuda
