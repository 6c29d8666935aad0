// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/levels.h"
#include "cuda/tiles/frame_histogram.cuh"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace {

struct Percentiles {
  static constexpr bool kNeedsSums = false;

  double low;
  double high;

  static __device__ bool holds(double percentile, const Cumulative& samples) {
    const Word rank = FitLevels::rank_of(percentile, samples.all.count);
    return samples.before.count <= rank && rank < samples.through.count;
  }
  __device__ bool may_lie_in(int, int, const Cumulative& bucket) const {
    return holds(low, bucket) || holds(high, bucket);
  }
};

__global__ void __launch_bounds__(kBuckets)
    fit_levels(KernelPass, const FitLevels op, const FrameHistogram histogram, const Levels* last,
               Levels* levels) {
  await_earlier_kernels();
  __shared__ int lowest;
  __shared__ int highest;
  bool found = false;
  histogram.for_each_value([&](int value, const Cumulative& samples) {
    if (Percentiles::holds(op.high_percentile, samples)) highest = value;
    if (!Percentiles::holds(op.low_percentile, samples)) return;
    lowest = value;
    found = true;
  });
  found = __syncthreads_or(found);
  if (threadIdx.x == 0)
    *levels = found ? op.fit(lowest, highest, last) : FitLevels::carry_over(last);
}

constexpr int kRows = 2;
template <typename Result>
using Shape = Patches<kWidestRun<Result>, kRows>;

template <typename Value, typename Result, bool Curved>
__global__ void __launch_bounds__(Shape<Result>::kThreads)
    stretch_kernel(const __grid_constant__ KernelPass pass, const __grid_constant__ Stretch op,
                   const SampleRows<Value> source, const Levels* measured) {
  await_earlier_kernels();
  constexpr int kCount = kWidestRun<Result>;
  using P = Shape<Result>;
  const Ramp ramp = op.ramp(measured);
  const auto result_of = [&](float less_whole) {
    const float share = __saturatef((less_whole - ramp.fraction) * ramp.slope);
    return floor_bits(Curved ? op.curved(share) : op.straight(share));
  };
  // A block has 16 times as many bytes as there are values.
  constexpr bool kByTable = Curved && sizeof(Value) == 1;
  __shared__ std::uint8_t table[kBuckets];
  if constexpr (kByTable) {
    for (int value = threadIdx.y * P::kAcross + threadIdx.x; value < kBuckets;
         value += P::kThreads) {
      table[value] = result_of(value - ramp.whole);
    }
    __syncthreads();
  }
  if (P::is_outside(pass)) return;

  const auto strips = source.template read<kCount, kRows>(P::first(), P::top());
  std::array<Words<4>, kRows> rows;
#pragma unroll
  for (int y = 0; y < kRows; ++y) {
    Words<kCount> results;
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      results[i] = kByTable ? table[strips[y].sample(i)] : result_of(strips[y].real(i, ramp.whole));
    }
    rows[y] = stored_words<Result>(pass, results);
    if constexpr (sizeof(Value) == 1) {
#pragma unroll
      for (int i = 0; i < 4; ++i) rows[y][i] = merge_channels(pass, rows[y][i], strips[y].words[i]);
    }
  }
  write_patch(pass, P::first() * sizeof(Result), P::top(), rows);
}

template <typename Value, typename Result>
void launch_stretch(const Stretch& op, const Launch& with) {
  const Inputs inputs = with.pass.inputs;
  launch_kernel(
      op.is_curved() ? stretch_kernel<Value, Result, true> : stretch_kernel<Value, Result, false>,
      Shape<Result>::grid(with.pass.format), with, op, SampleRows<Value>(inputs[0]),
      inputs.size() > 1 ? inputs[1].values<Levels>() : nullptr);
}

}  // namespace

template <>
void launch(const FitLevels& op, const Launch& with) {
  const Pass& pass = with.pass;
  const FrameHistogram histogram =
      count_frame(Percentiles{op.low_percentile, op.high_percentile},
                  pass.inputs.size() > 2 ? &pass.inputs[2] : nullptr, with);
  launch_kernel(fit_levels, {1, kBuckets}, with, op, histogram,
                pass.has_history ? pass.inputs[1].values<Levels>() : nullptr,
                pass.outputs[0].values<Levels>());
}

template <>
void launch(const Stretch& op, const Launch& with) {
  using Byte = std::uint8_t;
  using Deep = std::uint16_t;
  if (with.pass.format.sample_bytes() > 1) return launch_stretch<Deep, Deep>(op, with);
  if (with.pass.inputs[0].format.sample_bytes() > 1) return launch_stretch<Deep, Byte>(op, with);
  launch_stretch<Byte, Byte>(op, with);
}

}  // namespace cufilters::cuda
