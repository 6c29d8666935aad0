// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/portable/soft_regions.h"
#include "cuda/tiles/nearby_outlines.cuh"

namespace cufilters::cuda {
namespace {

constexpr int kWarps = 8;
/// Luma pixels of a row for each thread. Their weights are two words.
constexpr int kRun = 4;
constexpr int kBlockWidth = kWarpSize * kRun;

template <typename Sample>
__global__ void weigh(const __grid_constant__ KernelPass pass, const RegionWeights op,
                      const __grid_constant__ Input alpha, const Outlines outlines,
                      const std::uint8_t* coverage) {
  await_earlier_kernels();
  __shared__ NearbyOutlines nearby;
  const int left = blockIdx.x * kBlockWidth;
  const int top = blockIdx.y * kWarps;
  nearby.find(outlines, 0, {left, top, left + kBlockWidth, top + kWarps});
  const int y = top + threadIdx.y;
  if (y >= pass.format.height) return;

#pragma unroll
  for (int i = 0; i < kRun; ++i) {
    const int x = left + i * kWarpSize + threadIdx.x;
    if (x >= pass.format.width) return;
    std::uint32_t weight = 0;
    if (op.alpha_channel != RegionWeights::kNoAlpha) {
      weight = weight_of_alpha<Sample>(alpha, op.alpha_channel, x, y);
    }
    for (int near = 0; near < nearby.count && weight != kFullWeight; ++near) {
      const Outline& outline = outlines.data()[nearby.indices[near]];
      if (outline.reach.meets(x, y, x + 1, y + 1))
        weight = max(weight, weight_in(outline, coverage, x, y));
    }
    store_sample<std::uint16_t>(pass.target.row(y), x, op.inverted ? kFullWeight - weight : weight);
  }
}

struct Blended {
  BlendedPlane plane;
  bool has_runs_of_words;
};

/// Most runs lie wholly on one side.
template <typename Sample>
__global__ void blend(KernelPass, const __grid_constant__ std::array<Blended, kMaxPlanes> planes) {
  await_earlier_kernels();
  const BlendedPlane& plane = planes[blockIdx.z].plane;
  const int column = (blockIdx.x * kWarpSize + threadIdx.x) * kRun;
  const int y = blockIdx.y * kWarps + threadIdx.y;
  if (column >= plane.weights.width || y >= plane.format.height) return;
  const int shift = plane.format.halved_x ? 1 : 0;
  const int left = column >> shift;
  const int right = min((column + kRun) >> shift, plane.format.width);

  if (column + kRun <= plane.weights.width) {
    const uint2 upper = *reinterpret_cast<const uint2*>(plane.upper_weights(y) + column);
    const uint2 lower = *reinterpret_cast<const uint2*>(plane.lower_weights(y) + column);
    if ((upper.x & upper.y & lower.x & lower.y) == ~0U && plane.copied == 0) return;
    if ((upper.x | upper.y | lower.x | lower.y) == 0 && planes[blockIdx.z].has_runs_of_words) {
      const int pixel_bytes = plane.format.channels * sizeof(Sample);
      for (int word = left * pixel_bytes / kWordBytes; word < right * pixel_bytes / kWordBytes;
           ++word) {
        store_sample(plane.target.row(y), word, load_sample<Word>(plane.source.row(y), word));
      }
      return;
    }
  }
  for (int x = left; x < right; ++x) {
    plane.weigh(x, y, [&](int index, std::uint32_t weight) {
      plane.template mix<Sample>(index, y, weight);
    });
  }
}

Grid grid_over(const PlaneFormat& weights, int planes) {
  return {dim3(ceil_div(weights.width, kBlockWidth), ceil_div(weights.height, kWarps), planes),
          dim3(kWarpSize, kWarps)};
}

}  // namespace

template <>
void launch(const RegionWeights& op, const Launch& with) {
  const Pass& pass = with.pass;
  with_sample_type(pass.inputs[0].format, [&]<typename Sample>(Sample) {
    launch_kernel(weigh<Sample>, grid_over(pass.format, 1), with, op, pass.inputs[0],
                  RegionWeights::outlines_of(pass), RegionWeights::coverage_of(pass));
  });
}

template <>
void launch(const WeightedBlend& op, const Launch& with) {
  const Pass& pass = with.pass;
  const int count = pass.outputs.size();
  std::array<Blended, kMaxPlanes> planes{};
  for (int index = 0; index < count; ++index) {
    const BlendedPlane plane(op, pass, index);
    const int run_bytes = plane.format.pixel_bytes() * kRun / (plane.format.halved_x ? 2 : 1);
    planes[index] = {
        plane,
        (run_bytes | alignment_of(plane.source) | alignment_of(plane.target)) % kWordBytes == 0};
  }
  with_sample_type(pass.inputs[0].format, [&]<typename Sample>(Sample) {
    launch_kernel(blend<Sample>, grid_over(pass.inputs.back().format, count), with, planes);
  });
}

}  // namespace cufilters::cuda
