// SPDX-License-Identifier: LGPL-2.1-or-later
// How many of a region's samples lie below each of a run of values.
#pragma once

#include <algorithm>
#include <cub/block/block_scan.cuh>

#include "cuda/ops/rank/sweep/region.cuh"

namespace cufilters::cuda::rank_sweep {

constexpr int kBinBits = 10;
constexpr int kMostBins = 1 << kBinBits;

using BinScan = cub::BlockScan<int, kThreads, cub::BLOCK_SCAN_WARP_SCANS>;

/// Bin b holds the values from value_of(b) up to value_of(b + 1).
struct Histogram {
  int* starts;  // in shared memory: the samples below each bin, and below the end of the last
  int bins;
  int first_value;
  int shift;

  __device__ int value_of(int bin) const { return first_value + (bin << shift); }
  __device__ int bin_of(int value) const { return (value - first_value) >> shift; }

  /// The bin that holds the sample of this rank, or `bins` if it lies beyond them. Whole warps call
  /// this.
  __device__ int bin_of_rank(int rank) const {
    static_assert(kMostBins == kWarpSize * kWarpSize);
    int bin = 0;
#pragma unroll
    for (const int step : {kWarpSize, 1}) {
      const int tried = bin + (threadIdx.x % kWarpSize + 1) * step;
      bin += step * __popc(__ballot_sync(kWholeWarp, tried <= bins && starts[tried] <= rank));
    }
    return bin;
  }

  /// The whole block calls this. `below` samples lie below the first bin.
  __device__ void count(const Region& region, int below, BinScan::TempStorage& storage) const {
    constexpr int kEach = kMostBins / kThreads;
    __syncthreads();
    for (int bin = threadIdx.x; bin < bins; bin += kThreads) starts[bin + 1] = 0;
    __syncthreads();
    region.for_each_octet([&](const Octet& octet, int, int) {
#pragma unroll
      for (int i = 0; i < Octet::kSize; ++i) {
        const unsigned bin = bin_of(octet[i]);
        if (bin < bins) atomicAdd(&starts[bin + 1], 1);
      }
    });
    __syncthreads();

    const int first = threadIdx.x * kEach;
    int ends[kEach];
#pragma unroll
    for (int i = 0; i < kEach; ++i) ends[i] = first < bins ? starts[first + i + 1] : 0;
    BinScan(storage).InclusiveSum(ends, ends);
#pragma unroll
    for (int i = 0; i < kEach; ++i) {
      if (first < bins) starts[first + i + 1] = below + ends[i];
    }
    if (threadIdx.x == 0) starts[0] = below;
    __syncthreads();
  }
};

}  // namespace cufilters::cuda::rank_sweep
