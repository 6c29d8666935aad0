// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/portable/soft_regions.h"
#include "cuda/tiles/nearby_outlines.cuh"

namespace cufilters::cuda {
namespace {

// These take the centre of a pixel, in the frame. cpu/ops/soft_regions/outline_weights-inl.h works
// the same floats in the same order.

__device__ __forceinline__ float distance_to_box(const Rectangle& box, float x, float y) {
  const float across = std::max(std::max(box.left - x, x - box.right), 0.0F);
  const float down = std::max(std::max(box.top - y, y - box.bottom), 0.0F);
  return std::sqrt(across * across + down * down);
}

/// To first order, which is exact for a circle and else too little.
__device__ __forceinline__ float distance_to_ellipse(const Outline& outline, float x, float y) {
  const Rectangle& box = outline.box;
  const float radius_x = (box.right - box.left - std::abs(outline.sweep_x)) * 0.5F;
  const float radius_y = (box.bottom - box.top - std::abs(outline.sweep_y)) * 0.5F;
  // In these units it is a unit circle.
  float u = (x - (box.left + box.right) * 0.5F) / radius_x;
  float v = (y - (box.top + box.bottom) * 0.5F) / radius_y;
  if (outline.sweep_x != 0 || outline.sweep_y != 0) {
    const float way_u = outline.sweep_x / radius_x;
    const float way_v = outline.sweep_y / radius_y;
    const float along = (u * way_u + v * way_v) / (way_u * way_u + way_v * way_v);
    const float nearest = std::max(-0.5F, std::min(along, 0.5F));
    u -= nearest * way_u;
    v -= nearest * way_v;
  }
  const float squared = u * u + v * v;
  if (squared <= 1) return 0;
  const float slope_x = u / radius_x;
  const float slope_y = v / radius_y;
  return (squared - std::sqrt(squared)) / std::sqrt(slope_x * slope_x + slope_y * slope_y);
}

/// Bilinear.
__device__ __forceinline__ float coverage_at(const MaskPlace& mask, const std::uint8_t* coverage,
                                             float x, float y) {
  const float u =
      std::max(0.0F, std::min((x - mask.left) * mask.per_column - 0.5F, mask.width - 1.0F));
  const float v =
      std::max(0.0F, std::min((y - mask.top) * mask.per_line - 0.5F, mask.height - 1.0F));
  const int column = static_cast<int>(u);
  const int row = static_cast<int>(v);
  const std::uint8_t* upper = coverage + mask.offset + row * mask.width + column;
  const std::uint8_t* lower = row + 1 < mask.height ? upper + mask.width : upper;
  const int next = column + 1 < mask.width ? 1 : 0;
  const float above = upper[0] + (upper[next] - upper[0]) * (u - column);
  const float below = lower[0] + (lower[next] - lower[0]) * (u - column);
  return (above + (below - above) * (v - row)) / 255;
}

/// For a pixel of the picture, within the outline's reach.
__device__ __forceinline__ std::uint32_t weight_in(const Outline& outline,
                                                   const std::uint8_t* coverage, int column,
                                                   int row) {
  const float x = column + 0.5F;
  const float y = outline.first_line + row * outline.line_step + 0.5F;
  float weight = 0;
  if (outline.shape == Shape::mask) {
    weight = coverage_at(outline.mask, coverage, x, y);
  } else {
    float distance = distance_to_box(outline.box, x, y);
    if (outline.shape == Shape::ellipse) {
      distance = std::max(distance, distance_to_ellipse(outline, x, y));
    }
    if (distance == 0) return kFullWeight;
    if (distance < outline.feather) weight = 1 - distance / outline.feather;
  }
  const float half_up = weight * kFullWeight + 0.5F;
  return static_cast<int>(half_up);
}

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
