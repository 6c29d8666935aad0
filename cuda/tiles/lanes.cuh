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
CUFILTERS_PORTABLE float saturated(float value) {
  return __saturatef(value);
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
    std::array<int, Rows> rows;
    for_each_row<Rows>(plane, plane.nearest_x(left + rank()), top,
                       [&](int y, const std::uint16_t* sample) { rows[y] = __ldg(sample); });
    return rows;
  }

  /// Calls take(y, each sample's weighted sum with those to its right and below it). Along each
  /// axis, the weights add up to `Unit`.
  template <int Rows, int Unit, typename Take>
  static __device__ __forceinline__ void interpolate(const WorkingPlane& plane, int left, int top,
                                                     int right, int down, Take take) {
    auto rows = read<Rows + 1>(plane, left, top);
    const auto next = read<Rows + 1>(plane, left + 1, top);
#pragma unroll
    for (int y = 0; y <= Rows; ++y) rows[y] = rows[y] * Unit + (next[y] - rows[y]) * right;
#pragma unroll
    for (int y = 0; y < Rows; ++y) take(y, rows[y] * Unit + (rows[y + 1] - rows[y]) * down);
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
    for_each_row<Rows>(plane, x & -2, top, [&](int y, const std::uint16_t* samples) {
      const auto* words = reinterpret_cast<const Word*>(samples);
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
    });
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

 private:
  /// Calls visit(y, the address of the column's sample). Away from the edges, an address takes one
  /// instruction in place of five.
  template <int Rows, typename Visit>
  static __device__ void for_each_row(const WorkingPlane& plane, int x, int top, Visit visit) {
    if (top >= 0 && top + Rows <= plane.height) {
      const auto* first = reinterpret_cast<const std::uint8_t*>(&plane.at(x, top));
      const unsigned stride = 2 * plane.stride;
#pragma unroll
      for (unsigned y = 0; y < Rows; ++y) {
        visit(y, reinterpret_cast<const std::uint16_t*>(first + std::size_t{y} * stride));
      }
    } else {
#pragma unroll
      for (int y = 0; y < Rows; ++y) visit(y, &plane.at(x, plane.nearest_y(top + y)));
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
