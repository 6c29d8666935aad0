// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cub/block/block_reduce.cuh>

#include "core/ops/threshold.h"
#include "cuda/ops/box/methods.h"
#include "cuda/tiles/frame_histogram.cuh"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace {

/// At the best split, each sample is in the class with the nearer mean, so the point halfway
/// between the means is a best level. That point never falls as the split rises.
struct BestSplit {
  static constexpr bool kNeedsSums = true;

  static __device__ double halfway(Moments lower, Moments all, double if_one_class) {
    const Moments upper = all - lower;
    return lower.count == 0 || upper.count == 0 ? if_one_class : (lower.mean() + upper.mean()) / 2;
  }

  __device__ bool may_lie_in(int first, int end, const Cumulative& bucket) const {
    constexpr int kSlack = 2;  // for a neighbouring split that wins by a rounding
    return halfway(bucket.before, bucket.all, first) < end + kSlack &&
           halfway(bucket.through, bucket.all, end) > first - kSlack && bucket.through.count > 0 &&
           bucket.before.count < bucket.all.count;
  }
};

struct Candidate {
  double score;
  int level;

  __device__ Candidate or_better(Candidate other) const {
    return other.score > score || (other.score == score && other.level < level) ? other : *this;
  }
};

__global__ void __launch_bounds__(kBuckets)
    find_level(KernelPass, const OtsuLevel op, const FrameHistogram histogram, int* level) {
  await_earlier_kernels();
  using Reduce = cub::BlockReduce<Candidate, kBuckets>;
  __shared__ typename Reduce::TempStorage storage;
  Candidate best{};
  histogram.for_each_value([&](int value, const Cumulative& samples) {
    best = best.or_better({OtsuLevel::score(samples.through, samples.all), value});
  });
  best = Reduce(storage).Reduce(best, [](Candidate a, Candidate b) { return a.or_better(b); });
  if (threadIdx.x == 0) *level = best.score > 0 ? best.level : op.if_flat;
}

constexpr int kRows = 2;
template <typename Sample>
using Shape = Patches<kWidestRun<Sample>, kRows>;

template <typename Sample>
__global__ void __launch_bounds__(Shape<Sample>::kThreads)
    threshold_kernel(const __grid_constant__ KernelPass pass, const Comparison comparison,
                     const SampleRows<Sample> source, const int* measured) {
  await_earlier_kernels();
  constexpr int kCount = kWidestRun<Sample>;
  using P = Shape<Sample>;
  if (P::is_outside(pass)) return;
  const auto strips = source.template read<kCount, kRows>(P::first(), P::top());
  const int level = measured != nullptr ? *measured : 0;
  std::array<Words<4>, kRows> rows;
#pragma unroll
  for (int y = 0; y < kRows; ++y) {
    Words<kCount> results;
#pragma unroll
    for (int i = 0; i < kCount; ++i) results[i] = comparison.draw(strips[y].sample(i), level);
    rows[y] = stored_words<Sample>(pass, results);
  }
  write_patch(pass, P::first() * sizeof(Sample), P::top(), rows);
}

}  // namespace

template <>
void launch(const OtsuLevel& op, const Launch& with) {
  launch_kernel(find_level, {1, kBuckets}, with, op, count_frame(BestSplit{}, nullptr, with),
                with.pass.outputs[0].values<int>());
}

template <>
void launch(const Threshold& op, const Launch& with) {
  const Inputs inputs = with.pass.inputs;
  with_sample_type(with.pass.format, [&]<typename Sample>(Sample) {
    launch_kernel(threshold_kernel<Sample>, Shape<Sample>::grid(with.pass.format), with,
                  op.comparison, SampleRows<Sample>(inputs[0]),
                  inputs.size() > 1 ? inputs[1].values<int>() : nullptr);
  });
}

template <>
void launch(const AdaptiveThreshold& op, const Launch& with) {
  if (!try_banded_box(op.window, op.comparison, with))
    launch_running_box(op.window, op.comparison, with);
}

}  // namespace cufilters::cuda
