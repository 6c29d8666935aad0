// SPDX-License-Identifier: LGPL-2.1-or-later
// Exact statistics of a whole plane, at any depth. A first pass counts by the top eight bits. For
// deeper samples, a second counts each value, but only in the few buckets that can hold the answer:
// all 65,536 counters would not fit in shared memory.
#pragma once

#include <cub/block/block_scan.cuh>

#include "cuda/tiles/block_counts.cuh"

namespace cufilters::cuda {

/// The second pass's choice and counts.
struct Refinement {
  int chosen;
  std::array<int, kBuckets> bucket_at;
  std::array<Moments, kBuckets> before_at;  // of the samples in lower buckets
  std::array<int, kBuckets> first_of;       // a bucket's place in `counts`, or far beyond them
  std::array<Word, kBuckets * kBuckets> counts;
};

/// Of the samples below a value or a bucket, of those up to and with it, and of them all.
struct Cumulative {
  Moments before;
  Moments through;
  Moments all;
};

/// What a block of 256 threads gets, to find the statistic.
struct FrameHistogram {
  const Tally* tally;
  Refinement* refinement;  // null at 8 bits
  int low_bits;

  /// Each thread gets that of one bucket. Sums hold only if the Statistic asks for them.
  __device__ Cumulative of_bucket() const {
    const Word count = tally->counts[threadIdx.x];
    return scan(
        {count, std::uint64_t{count} * (threadIdx.x << low_bits) + tally->low_sums[threadIdx.x]});
  }

  /// Calls visit(value, cumulative) in some thread for each value that was counted by itself, and
  /// in any one thread in rising order.
  template <typename Visit>
  __device__ void for_each_value(Visit visit) const {
    const Cumulative bucket = of_bucket();
    if (refinement == nullptr) return visit(threadIdx.x, bucket);
    const bool has_value = threadIdx.x >> low_bits == 0;
    for (int slot = 0; slot < refinement->chosen; ++slot) {
      const Word value = (refinement->bucket_at[slot] << low_bits) + threadIdx.x;
      const Word count = has_value ? refinement->counts[(slot << low_bits) + threadIdx.x] : 0;
      const Moments lower = refinement->before_at[slot];
      const Cumulative within = scan({count, std::uint64_t{count} * value});
      if (has_value)
        visit(value, Cumulative{lower + within.before, lower + within.through, bucket.all});
    }
  }

  static __device__ Cumulative scan(Moments own) {
    using Scan = cub::BlockScan<Moments, kBuckets, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ typename Scan::TempStorage storage;
    Cumulative sums;
    Scan(storage).InclusiveScan(
        own, sums.through, [](Moments a, Moments b) { return a + b; }, sums.all);
    sums.before = sums.through - own;
    __syncthreads();
    return sums;
  }
};

namespace detail {

template <typename Sample>
struct CountedPlane {
  SampleRows<Sample> samples;
  SampleRows<std::uint16_t> weights;
  bool is_weighted;

  __device__ CountedPatch<Sample> patch(const Pass& pass) const {
    CountedPatch<Sample> own(samples, {0, 0, pass.format.width, pass.format.height});
    if (is_weighted) own.leave_out_weightless(weights);
    return own;
  }
};

template <typename Sample, bool WithSums>
__global__ void __launch_bounds__(CountedPatch<Sample>::kThreads, 2)
    count_buckets(const __grid_constant__ KernelPass pass,
                  const __grid_constant__ CountedPlane<Sample> plane, Tally* tally) {
  await_earlier_kernels();
  // A counter gets at most 512 deep samples, so the sum of their low bits fits below their count.
  constexpr int kCountShift = WithSums ? 20 : 0;
  const int low_bits = sizeof(Sample) == 1 ? 0 : pass.format.depth - kBucketBits;
  const CountedPatch<Sample> patch = plane.patch(pass);
  const BlockCounts counts;
  patch.for_each_value([&](Word value) {
    counts.add(value >> low_bits,
               WithSums ? 1 << kCountShift | (value & ((1 << low_bits) - 1)) : 1);
  });
  Word count = 0;
  Word low_sum = 0;
  counts.totals([&](Word counter) {
    count += counter >> kCountShift;
    low_sum += counter & ((1 << kCountShift) - 1);
  });
  if (count != 0) atomicAdd(&tally->counts[threadIdx.x], count);
  if (low_sum != 0) atomicAdd(&tally->low_sums[threadIdx.x], low_sum);
}

template <typename Statistic>
__global__ void __launch_bounds__(kBuckets)
    choose_buckets(KernelPass, const Statistic statistic, const FrameHistogram histogram) {
  await_earlier_kernels();
  constexpr int kNowhere = 1 << 30;
  const int bucket = threadIdx.x;
  const int low_bits = histogram.low_bits;
  const Cumulative own = histogram.of_bucket();
  const bool chosen = statistic.may_lie_in(bucket << low_bits, (bucket + 1) << low_bits, own);
  const Cumulative slots = FrameHistogram::scan({chosen, 0});
  const int slot = slots.before.count;

  Refinement& refinement = *histogram.refinement;
  refinement.first_of[bucket] = chosen ? slot << low_bits : kNowhere;
  if (chosen) {
    refinement.bucket_at[slot] = bucket;
    refinement.before_at[slot] = own.before;
  }
  if (bucket == 0) refinement.chosen = slots.all.count;
  for (Word i = bucket; i < slots.all.count << low_bits; i += kBuckets) refinement.counts[i] = 0;
}

template <typename Sample>
__global__ void __launch_bounds__(CountedPatch<Sample>::kThreads, 2)
    count_values(const __grid_constant__ KernelPass pass,
                 const __grid_constant__ CountedPlane<Sample> plane, Refinement* refinement) {
  await_earlier_kernels();
  constexpr Word kAtOnce = 8192;
  __shared__ Word counts[kAtOnce];
  __shared__ Word offsets[kBuckets];  // from a value to its counter
  const int low_bits = pass.format.depth - kBucketBits;
  const CountedPatch<Sample> patch = plane.patch(pass);
  if (threadIdx.x < kBuckets)
    offsets[threadIdx.x] = refinement->first_of[threadIdx.x] - (threadIdx.x << low_bits);
  const Word all = refinement->chosen << low_bits;
#pragma unroll 1
  for (Word first = 0; first < all; first += kAtOnce) {
    const Word size = min(all - first, kAtOnce);
    for (Word i = threadIdx.x; i < size; i += blockDim.x) counts[i] = 0;
    __syncthreads();
    patch.for_each_value([&](Word value) {
      const Word index = offsets[value >> low_bits] + value - first;
      if (index < kAtOnce) atomicAdd(&counts[index], 1);
    });
    __syncthreads();
    for (Word i = threadIdx.x; i < size; i += blockDim.x) {
      if (counts[i] != 0) atomicAdd(&refinement->counts[first + i], counts[i]);
    }
  }
}

}  // namespace detail

/// Queues the counting of the pass's first input, into its last output. `weights` may be null.
/// A Statistic has kNeedsSums, and may_lie_in(first, end, cumulative) for a bucket's values.
template <typename Statistic>
FrameHistogram count_frame(const Statistic& statistic, const Input* weights, const Launch& with) {
  const Pass& pass = with.pass;
  auto* tally = pass.outputs.back().values<Tally>();
  FrameHistogram histogram{tally, nullptr, pass.format.depth - kBucketBits};
  with_sample_type(pass.format, [&]<typename Sample>(Sample) {
    constexpr bool kIsDeep = sizeof(Sample) > 1;
    using Weights = SampleRows<std::uint16_t>;
    const detail::CountedPlane<Sample> plane{SampleRows<Sample>(pass.inputs[0]),
                                             weights != nullptr ? Weights(*weights) : Weights(),
                                             weights != nullptr};
    const Grid grid = CountedPatch<Sample>::grid(pass.format.width, pass.format.height);
    launch_kernel(detail::count_buckets < Sample, kIsDeep && Statistic::kNeedsSums >, grid, with,
                  plane, tally);
    if constexpr (kIsDeep) {
      histogram.refinement = with.workspace.between_kernels.reserve<Refinement>(with.allocator, 1);
      launch_kernel(detail::choose_buckets<Statistic>, {1, kBuckets}, with, statistic, histogram);
      launch_kernel(detail::count_values<Sample>, grid, with, plane, histogram.refinement);
    }
  });
  return histogram;
}

}  // namespace cufilters::cuda
