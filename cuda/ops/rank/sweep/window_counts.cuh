// SPDX-License-Identifier: LGPL-2.1-or-later
// How many samples of each window of a tile lie below one value.
#pragma once

#include "cuda/ops/rank/sweep/region.cuh"
#include "cuda/tiles/bits.cuh"

namespace cufilters::cuda::rank_sweep {

/// Lies in shared memory. A word holds the counts of two neighbouring pixels.
class WindowCounts {
 public:
  /// The whole block calls this.
  __device__ void count_below(int limit, const Region& region, Window window) {
    region.for_each_octet([&](const Octet& octet, int x, int y) {
      Word bits = 0;
#pragma unroll
      for (int i = Octet::kSize - 1; i >= 0; --i) bits = __funnelshift_l(octet[i] - limit, bits, 1);
      reinterpret_cast<std::uint8_t*>(rows_[y + 1])[x / Octet::kSize] = bits;
    });
    __syncthreads();
    if (threadIdx.x < region.height()) count_along(rows_[threadIdx.x + 1], window.width());
    __syncthreads();
    if (threadIdx.x < kTileSide / 2) {
      Word sum = rows_[0][threadIdx.x] = 0;
#pragma unroll 16
      for (int y = 1; y <= region.height(); ++y)
        rows_[y][threadIdx.x] = sum += rows_[y][threadIdx.x];
    }
    __syncthreads();
  }

  __device__ int at(int x, int y, Window window) const {
    // The running sums spill from one half into the other, but a window's count fits its half.
    const Word pair = rows_[y + window.height()][x / 2] - rows_[y][x / 2];
    return pair >> (x % 2 * 16) & 0xFFFF;
  }

 private:
  /// Replaces a row of bits with the count in each window.
  static __device__ void count_along(Word* row, int width) {
    int count = 0;
    for (int x = 0; x < width; x += 32) count += __popc(row[x / 32] & low_bits(width - x));
    const Word* ahead = row + width / 32;
    const Words<2> leaving{row[0], row[1]};
    const Words<2> entering{__funnelshift_r(ahead[0], ahead[1], width),
                            __funnelshift_r(ahead[1], ahead[2], width)};
#pragma unroll
    for (int x = 0; x < kTileSide; x += 2) {
      const auto slide = [&](int from) {
        count += (entering[from / 32] >> from % 32 & 1) - (leaving[from / 32] >> from % 32 & 1);
      };
      const int even = count;
      slide(x);
      row[x / 2] = even + (count << 16);
      slide(x + 1);
    }
  }

  // An odd pitch puts the rows, one to a thread, in different banks.
  Word rows_[kLargestRegionSide + 1][kTileSide / 2 + 1];
};

}  // namespace cufilters::cuda::rank_sweep
