// SPDX-License-Identifier: LGPL-2.1-or-later
// What core/ops/portable needs of CUDA, and the launch of a kernel over several working planes.
#pragma once

#include "core/ops/portable/portable.h"
#include "core/ops/working_planes.h"
#include "cuda/tiles/launch.cuh"

namespace cufilters::cuda {

CUFILTERS_PORTABLE int smaller(int value, int limit) {
  return min(value, limit);
}
CUFILTERS_PORTABLE float smaller(float value, float limit) {
  return fminf(value, limit);
}
CUFILTERS_PORTABLE int larger(int value, int limit) {
  return max(value, limit);
}
CUFILTERS_PORTABLE float larger(float value, float limit) {
  return fmaxf(value, limit);
}
CUFILTERS_PORTABLE float to_float(int value) {
  return static_cast<float>(value);
}
CUFILTERS_PORTABLE int bits_of(float value) {
  return __float_as_int(value);
}
CUFILTERS_PORTABLE float float_of(int bits) {
  return __int_as_float(bits);
}

/// For sizes below 2^22. An addition is four times as fast as the conversion.
CUFILTERS_PORTABLE int nearest_int(float value) {
  constexpr float kUnitsOnly = 0x1.8p23F;
  return bits_of(value + kUnitsOnly) - bits_of(kUnitsOnly);
}

/// The eight columns of a window or a block, as eight neighbouring threads.
struct Columns {
  static constexpr int kThreads = 8;
  using Ints = int;
  using Floats = float;

  static __device__ int rank() { return threadIdx.x % kThreads; }
  static __device__ int places() { return rank(); }

  /// The whole warp must call it.
  template <typename Value>
  static __device__ Value total(Value value) {
#pragma unroll
    for (int away = kThreads / 2; away > 0; away /= 2) {
      value += __shfl_xor_sync(kWholeWarp, value, away);
    }
    return value;
  }

  template <int Rows>
  static __device__ std::array<int, Rows> read(const WorkingPlane& plane, int left, int top) {
    const std::uint16_t* column = plane.values + plane.nearest_x(left + rank());
    std::array<int, Rows> rows;
#pragma unroll
    for (int y = 0; y < Rows; ++y) {
      rows[y] = __ldg(column + static_cast<unsigned>(plane.nearest_y(top + y) * plane.stride));
    }
    return rows;
  }

  /// Each column's weighted sum of itself and the five to its right.
  template <int Rows>
  static __device__ std::array<int, Rows> filtered(const WorkingPlane& plane, int left, int top,
                                                   const std::array<std::int8_t, 6>& taps) {
    std::array<int, Rows> sums{};
    if (left < 0 || left + 2 * kThreads > plane.width) {
#pragma unroll 1
      for (int tap = 0; tap < 6; ++tap) {
        const auto rows = read<Rows>(plane, left + tap, top);
#pragma unroll
        for (int y = 0; y < Rows; ++y) sums[y] += rows[y] * taps[tap];
      }
      return sums;
    }

    // Whole words of two samples, with the taps moved to meet them.
    const int x = left + rank();
    std::uint64_t bytes = 0;
    memcpy(&bytes, &taps, sizeof(taps));
    bytes <<= x % 2 * 8;
    const auto* column = reinterpret_cast<const Word*>(plane.values) + x / 2;
#pragma unroll
    for (int y = 0; y < Rows; ++y) {
      const Word* words =
          column + static_cast<unsigned>(plane.nearest_y(top + y) * (plane.stride >> 1));
#pragma unroll
      for (int half = 0; half < 2; ++half) {
        const auto four_taps = static_cast<Word>(bytes >> 32 * half);
        asm("dp2a.lo.u32.s32 %0, %1, %2, %0;"
            : "+r"(sums[y])
            : "r"(__ldg(words + 2 * half)), "r"(four_taps));
        asm("dp2a.hi.u32.s32 %0, %1, %2, %0;"
            : "+r"(sums[y])
            : "r"(__ldg(words + 2 * half + 1)), "r"(four_taps));
      }
    }
    return sums;
  }

  /// Leaves out what lies beyond the plane.
  static __device__ void write(const std::array<int, kThreads>& rows,
                               const PlaneOf<std::uint16_t>& plane, int left, int top) {
    const int x = left + rank();
    if (x < 0 || x >= plane.width) return;
#pragma unroll
    for (int y = 0; y < kThreads; ++y) {
      if (top + y >= 0 && top + y < plane.height) plane.at(x, top + y) = rows[y];
    }
  }
};

#include "core/ops/portable/basics-inl.h"

/// A kernel's argument, which its blocks index by their z. The first plane is the largest.
template <typename Plane>
using EachPlane = std::array<Plane, kMaxWorkingPlanes>;

template <typename Make>
auto each_plane(int count, Make make) {
  EachPlane<decltype(make(0))> planes{};
  for (int index = 0; index < count; ++index) planes.at(index) = make(index);
  return planes;
}

inline dim3 blocks_over(int width, int height, int block_width, int block_height, int planes = 1) {
  return dim3(ceil_div(width, block_width), ceil_div(height, block_height), planes);
}

}  // namespace cufilters::cuda
