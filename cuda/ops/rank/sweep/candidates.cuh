// SPDX-License-Identifier: LGPL-2.1-or-later
// The samples of a region whose values lie in one range, in rising order.
#pragma once

#include <cub/block/block_radix_sort.cuh>

#include "cuda/ops/rank/sweep/histogram.cuh"

namespace cufilters::cuda::rank_sweep {

/// A coordinate in the region, cut to a byte. The middle of a wide region lies in every window, so
/// most of it is skipped. Windows then reach from a pixel's coordinate to `reach` beyond it.
struct Folding {
  explicit Folding(int radius)
      : skipped(std::max(2 * radius - kTileSide - Octet::kSize, 0) / Octet::kSize * Octet::kSize),
        reach(2 * radius - skipped) {}

  __device__ int operator()(int place) const { return min(place, max(place - skipped, kTileSide)); }

  int skipped;
  int reach;
};

/// From the top: 16 bits of value above the start of the range, then y and x, folded.
using Candidate = Word;
constexpr int kValueShift = 16;
constexpr Candidate kInNoWindow = ~Candidate{0};
constexpr int kMostCandidates = 8192;

using CandidateList = Candidate[kMostCandidates];
using CandidateSort = cub::BlockRadixSort<Candidate, kThreads, kMostCandidates / kThreads>;

/// Lists the samples of the bins [begin, end), bin by bin. The whole block calls this, with
/// `cursors` in shared memory.
inline __device__ void list_candidates(const Region& region, const Histogram& histogram, int begin,
                                       int end, Folding along_x, Folding along_y, int* cursors,
                                       CandidateList& list) {
  for (int bin = begin + threadIdx.x; bin < end; bin += kThreads) {
    cursors[bin - begin] = histogram.starts[bin] - histogram.starts[begin];
  }
  __syncthreads();
  const int first_value = histogram.value_of(begin);
  const unsigned range = histogram.value_of(end) - first_value;
  region.for_each_octet([&](const Octet& octet, int x, int y) {
    const Candidate place = along_y(y) << 8 | along_x(x);
#pragma unroll
    for (int i = 0; i < Octet::kSize; ++i) {
      const unsigned value = octet[i] - first_value;
      if (value < range) {
        list[atomicAdd(&cursors[value >> histogram.shift], 1)] = (value << kValueShift) + place + i;
      }
    }
  });
  __syncthreads();
}

/// Finishes the order where bins hold several values. `storage` may overlap the list.
inline __device__ void sort_candidates(int count, int range, CandidateList& list,
                                       CandidateSort::TempStorage& storage) {
  constexpr int kEach = kMostCandidates / kThreads;
  Candidate own[kEach];
#pragma unroll
  for (int i = 0; i < kEach; i += 4) {
    const int first = threadIdx.x * kEach + i;
    const auto four =
        load_words<4, 16, Memory::written>(reinterpret_cast<std::uint8_t*>(list + first));
#pragma unroll
    for (int j = 0; j < 4; ++j) own[i + j] = first + j < count ? four[j] : kInNoWindow;
  }
  __syncthreads();
  CandidateSort(storage).SortBlockedToStriped(own, kValueShift,
                                              kValueShift + 32 - __clz(range - 1));
  __syncthreads();
#pragma unroll
  for (int i = 0; i < kEach; ++i) list[i * kThreads + threadIdx.x] = own[i];
  __syncthreads();
}

}  // namespace cufilters::cuda::rank_sweep
