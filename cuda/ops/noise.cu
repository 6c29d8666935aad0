// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/noise.h"
#include "core/ops/portable/noise_model.h"
#include "cuda/tiles/lanes.cuh"

namespace cufilters::cuda {
namespace {

#include "core/ops/portable/transform-inl.h"
// These two build on it.
#include "core/ops/portable/noise_fit-inl.h"
#include "core/ops/portable/noise_samples-inl.h"

// A thread takes a tile. There are few, so blocks of one warp spread them over the device.
__global__ void sample_tiles(KernelPass, SampleNoise op,
                             const __grid_constant__ EachPlane<SampledPlane> planes) {
  await_earlier_kernels();
  const SampledPlane& plane = planes[blockIdx.z];
  const int tile = blockIdx.x * blockDim.x + threadIdx.x;
  if (tile < plane.tiles()) sample_noise(op, plane, tile);
}

struct WholeBlock {
  static constexpr int kThreads = NoiseSamples::kMost;

  int rank;
  int size = kThreads;

  static __device__ void add(int& tally, int amount) { atomicAdd(&tally, amount); }
  static __device__ void meet() { __syncthreads(); }
};

__global__ void __launch_bounds__(WholeBlock::kThreads)
    fit_model(KernelPass, float reading_unit,
              const __grid_constant__ EachPlane<FittedPlane> planes) {
  await_earlier_kernels();
  __shared__ NoiseTallies tallies;
  const WholeBlock crew{static_cast<int>(threadIdx.x)};
  for (unsigned word = crew.rank; word < sizeof(tallies) / kWordBytes; word += crew.size) {
    reinterpret_cast<Word*>(&tallies)[word] = 0;
  }
  crew.meet();
  const FittedPlane& plane = planes[blockIdx.z];
  fit_noise(crew, plane, tallies);
  if (crew.rank == 0 && plane.reading != nullptr) {
    *plane.reading = sqrtf(true_variance(plane.model->measured)) * reading_unit;
  }
}

}  // namespace

template <>
void launch(const SampleNoise& op, const Launch& with) {
  const int count = with.pass.outputs[0].format.height;
  const auto planes = each_plane(count, [&](int index) { return SampledPlane(with.pass, index); });
  launch_kernel(sample_tiles, {blocks_over(planes[0].tiles(), 1, kWarpSize, 1, count), kWarpSize},
                with, op, planes);
}

template <>
void launch(const FitNoise& op, const Launch& with) {
  const int count = with.pass.outputs[0].format.height;
  launch_kernel(fit_model, {dim3(1, 1, count), WholeBlock::kThreads}, with, op.reading_unit,
                each_plane(count, [&](int index) { return FittedPlane(op, with.pass, index); }));
}

}  // namespace cufilters::cuda
