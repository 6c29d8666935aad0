// SPDX-License-Identifier: LGPL-2.1-or-later
// A block's histogram of a patch of a plane.
#pragma once

#include "core/ops/histogram.h"
#include "cuda/tiles/bits.cuh"
#include "cuda/tiles/sample_rows.cuh"

namespace cufilters::cuda {

/// The part of an area that one block of a grid counts.
template <typename Sample>
struct CountedPatch {
  static constexpr int kRun = kWidestRun<Sample>;
  static constexpr int kAcross = 16;
  static constexpr int kDown = 32;
  static constexpr int kThreads = kAcross * kDown;
  static constexpr int kRows = 4;  // of a thread
  static constexpr int kWidth = kAcross * kRun;
  static constexpr int kHeight = kDown * kRows;

  static Grid grid(int width, int height, int areas = 1) {
    return {dim3(ceil_div(width, kWidth), ceil_div(height, kHeight), areas), dim3(kThreads)};
  }

  /// Starts the thread's loads. Blocks start from the run that holds the area's left edge.
  __device__ CountedPatch(const SampleRows<Sample>& rows, const Rectangle& area)
      : first(area.left / kRun * kRun + blockIdx.x * kWidth + threadIdx.x % kAcross * kRun),
        top(area.top + blockIdx.y * kHeight + threadIdx.x / kAcross) {
    const Word inside = low_bits(min(area.right - first, kRun)) & ~low_bits(area.left - first);
#pragma unroll
    for (int row = 0; row < kRows; ++row)
      counted[row] = top + row * kDown < area.bottom ? inside : 0;
    if (counted[0] != 0) strips = rows.template read<kRun, kRows>(first, top, kDown);
  }

  __device__ void leave_out_weightless(const SampleRows<std::uint16_t>& weights) {
    if (counted[0] == 0) return;
    const auto rows = weights.read<kRun, kRows>(first, top, kDown);
#pragma unroll
    for (int row = 0; row < kRows; ++row) {
#pragma unroll
      for (int i = 0; i < kRun; ++i) counted[row] &= ~(Word{rows[row].sample(i) == 0} << i);
    }
  }

  template <typename Visit>
  __device__ void for_each_value(Visit visit) const {
#pragma unroll
    for (int row = 0; row < kRows; ++row) {
      if (counted[row] == (1U << kRun) - 1) {
#pragma unroll
        for (int i = 0; i < kRun; ++i) visit(strips[row].sample(i));
      } else if (counted[row] != 0) {
#pragma unroll
        for (int i = 0; i < kRun; ++i) {
          if ((counted[row] >> i & 1) != 0) visit(strips[row].sample(i));
        }
      }
    }
  }

  int first;
  int top;
  Words<kRows> counted;  // a bit for each sample
  std::array<SampleStrip<Sample, kRun>, kRows> strips{};
};

/// 256 counters for each lane, in a bank of its own. So no picture makes a warp's lanes wait for
/// each other, be it flat or pure noise. A kernel can have only one.
class BlockCounts {
 public:
  /// All the block's threads call this and totals().
  __device__ BlockCounts() {
    __shared__ uint4 memory[kBuckets * kFours];
    for (unsigned i = threadIdx.x; i < kBuckets * kFours; i += blockDim.x) memory[i] = {};
    fours_ = memory;
    __syncthreads();
  }

  __device__ void add(Word bucket, Word amount = 1) const {
    atomicAdd(reinterpret_cast<Word*>(fours_) + bucket * kWarpSize + threadIdx.x % kWarpSize,
              amount);
  }

  /// In the first 256 threads, calls visit(counter) for each lane's counter of that bucket.
  template <typename Visit>
  __device__ void totals(Visit visit) const {
    __syncthreads();
    if (threadIdx.x >= kBuckets) return;
#pragma unroll
    for (int i = 0; i < kFours; ++i) {
      const uint4 four = fours_[threadIdx.x * kFours + (threadIdx.x + i) % kFours];
      for (const Word counter : {four.x, four.y, four.z, four.w}) visit(counter);
    }
  }

 private:
  static constexpr int kFours = kWarpSize / 4;

  uint4* fours_;
};

}  // namespace cufilters::cuda
