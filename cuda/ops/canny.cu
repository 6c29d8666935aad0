// SPDX-License-Identifier: LGPL-2.1-or-later
#include <type_traits>

#include "core/ops/canny.h"
#include "cuda/ops/canny/edge_groups.cuh"
#include "cuda/tiles/block_tile.cuh"
#include "cuda/tiles/gradient.cuh"
#include "cuda/tiles/sample_rows.cuh"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace {

constexpr int kPixels = 8;  // of a thread: a byte of a bit plane
constexpr int kRows = 8;
constexpr int kWarps = 4;
constexpr int kThreads = kWarps * kWarpSize;

/// Holds every strength and product exactly.
template <typename Sample>
using Exact = std::conditional_t<sizeof(Sample) == 1, float, std::int64_t>;

/// A thread's pixels in one row, and one more on each side.
template <typename Sample>
struct GradientRow {
  std::array<float2, kPixels + 2> gradients;
  std::array<Exact<Sample>, kPixels + 2> strengths;
};

template <typename Sample>
__device__ Exact<Sample> whole(float value) {
  if constexpr (sizeof(Sample) == 1) {
    return value;
  } else {
    return __float2int_rn(value);
  }
}

/// What a strength must exceed to be a maximum. To reach a whole number is to exceed one less.
template <typename Sample, typename Row>
__device__ Exact<Sample> rival(const Row& above, const Row& middle, const Row& below, int x) {
  const float2 g = middle.gradients[x];
  const Exact<Sample> bound = whole<Sample>(fabsf(g.x)) * ThinEdges::kTangent;
  const bool is_level = whole<Sample>(fabsf(g.y)) * ThinEdges::kUnit < bound;
  const bool is_steep = whole<Sample>(fmaf(-2, fabsf(g.x), fabsf(g.y))) * ThinEdges::kUnit > bound;
  const auto falling = max(above.strengths[x - 1], below.strengths[x + 1]);
  const auto rising = max(above.strengths[x + 1], below.strengths[x - 1]);
  const auto beside = max(middle.strengths[x - 1], middle.strengths[x + 1] - 1);
  const auto upright = max(above.strengths[x], below.strengths[x] - 1);
  return is_level ? beside : (is_steep ? upright : (g.x * g.y > 0 ? falling : rising));
}

template <typename Sample, bool Squares>
__global__ void __launch_bounds__(kThreads)
    thin_kernel(const __grid_constant__ KernelPass pass, const Exact<Sample> low,
                const Exact<Sample> high, const Output weak, const TargetPlane strong) {
  await_earlier_kernels();
  constexpr int kLead = kWordBytes / sizeof(Sample);
  using S = SampleStrip<Sample, kPixels + 2 * kLead>;
  const BlockTile<Layout<Sample, 1>, kWarpSize * kPixels * sizeof(Sample), kWarps * kRows, 2> tile(
      pass, kThreads);
  const int byte = blockIdx.x * kWarpSize + threadIdx.x;
  const int top = tile.top() + threadIdx.y * kRows;
  if (byte >= weak.format.row_bytes() || top >= pass.format.height) return;
  const Word inside =
      low_bits(min(pass.format.width - byte * kPixels + 1, kPixels + 2)) & (byte == 0 ? ~1U : ~0U);

  std::array<std::array<RowGradient, kPixels + 2>, 3> digests;
  std::array<GradientRow<Sample>, 3> rows;
#pragma unroll
  for (int i = 0; i < kRows + 4; ++i) {
    S strip{0,
            tile.template read<S::kWords, kWordBytes>(
                threadIdx.x * kPixels * sizeof(Sample) - kWordBytes, threadIdx.y * kRows + i - 2),
            0};
#pragma unroll
    for (Word& word : strip.words) word = to_values<Sample>(pass, word);
#pragma unroll
    for (int x = 0; x < kPixels + 2; ++x) {
      digests[i % 3][x] =
          row_gradient(strip.real(kLead + x - 2), strip.real(kLead + x - 1), strip.real(kLead + x));
    }
    if (i < 2) continue;

    GradientRow<Sample>& newest = rows[i % 3];
    const Word counted =
        static_cast<unsigned>(top + i - 3) < static_cast<unsigned>(pass.format.height) ? inside : 0;
#pragma unroll
    for (int x = 0; x < kPixels + 2; ++x) {
      const float2 g =
          gradient(digests[(i - 2) % 3][x], digests[(i - 1) % 3][x], digests[i % 3][x]);
      newest.gradients[x] = g;
      const auto gx = whole<Sample>(g.x);
      const auto gy = whole<Sample>(g.y);
      newest.strengths[x] = Squares ? gx * gx + gy * gy : whole<Sample>(fabsf(g.x) + fabsf(g.y));
    }
    if (counted != low_bits(kPixels + 2)) {
#pragma unroll
      for (int x = 0; x < kPixels + 2; ++x) {
        if ((counted >> x & 1) == 0) newest.strengths[x] = 0;
      }
    }
    const int y = top + i - 4;
    if (i < 4 || y >= pass.format.height) continue;

    const GradientRow<Sample>& middle = rows[(i - 1) % 3];
    Word weak_bits = 0;
    Word strong_bits = 0;
#pragma unroll
    for (int x = 0; x < kPixels; ++x) {
      const auto own = middle.strengths[x + 1];
      if (own > max(low, rival<Sample>(rows[(i - 2) % 3], middle, newest, x + 1)))
        weak_bits |= 1 << x;
      if (own > high) strong_bits |= 1 << x;
    }
    *ColumnOf(weak.plane, byte).at(y) = weak_bits;
    *ColumnOf(strong, byte).at(y) = weak_bits & strong_bits;
  }
}

__global__ void __launch_bounds__(EdgeGroups::kCells)
    join_within_tiles(KernelPass, const __grid_constant__ EdgeGroups groups) {
  await_earlier_kernels();
  __shared__ Node parents[EdgeGroups::kCells * EdgeGroups::kMostRuns];
  const Forest<Place::shared> tile{parents, groups.first_of_tile()};
  const EdgeGroups::Cell own = groups.cell();
  own.for_each_weak_run([&](Word, Node node) { tile.set_parent(node, node); });
  __syncthreads();
  groups.join_within(own, tile);
  __syncthreads();
  own.for_each_weak_run(
      [&](Word, Node node) { groups.forest().set_parent(node, tile.root_of(node)); });
}

__global__ void join_across_tiles(KernelPass, const __grid_constant__ EdgeGroups groups) {
  await_earlier_kernels();
  groups.join_across();
}

template <typename Sample>
__global__ void draw_edges(const __grid_constant__ KernelPass pass, const FollowEdges op,
                           const __grid_constant__ EdgeGroups groups) {
  await_earlier_kernels();
  constexpr int kInWord = kWordBytes / sizeof(Sample);
  constexpr Word kOnes = sizeof(Sample) == 1 ? 0x01010101 : 0x00010001;
  constexpr Word kSpread = sizeof(Sample) == 1 ? 0x00204081 : 0x00008001;  // a bit to each sample
  if (2 * groups.y() >= pass.format.height) return;
  const EdgeGroups::Cell own = groups.cell();
  Word edges = own.strong;
  own.for_each_run(own.columns() & ~own.strong, [&](Word run) {
    if (groups.forest().root_of(own.node_of(run)) == kEdge) edges |= run;
  });

  std::array<Words<kWordBits / kInWord>, 2> rows;
#pragma unroll
  for (int y = 0; y < 2; ++y) {
    const Word bits = edges & (y == 0 ? own.upper : own.lower);
#pragma unroll
    for (std::size_t i = 0; i < rows[y].size(); ++i) {
      const Word ones = (bits >> i * kInWord & low_bits(kInWord)) * kSpread & kOnes;
      rows[y][i] = to_stored<Sample>(pass, ones * (op.white - op.black) + op.black * kOnes);
    }
  }
  write_patch(pass, groups.x() * kWordBits * sizeof(Sample), 2 * groups.y(), rows);
}

}  // namespace

template <>
void launch(const ThinEdges& op, const Launch& with) {
  const Pass& pass = with.pass;
  const Grid grid{dim3(ceil_div(pass.format.width, kWarpSize * kPixels),
                       ceil_div(pass.format.height, kWarps * kRows)),
                  dim3(kWarpSize, kWarps)};
  with_sample_type(pass.format, [&]<typename Sample>(Sample) {
    launch_kernel(op.squares ? thin_kernel<Sample, true> : thin_kernel<Sample, false>, grid, with,
                  static_cast<Exact<Sample>>(op.low), static_cast<Exact<Sample>>(op.high),
                  pass.outputs[0], pass.outputs[1].plane);
  });
}

template <>
void launch(const FollowEdges& op, const Launch& with) {
  const EdgeGroups groups(with);
  const Grid grid = groups.grid();
  launch_kernel(join_within_tiles, grid, with, groups);
  launch_kernel(join_across_tiles, grid, with, groups);
  with_sample_type(with.pass.format, [&]<typename Sample>(Sample) {
    launch_kernel(draw_edges<Sample>, grid, with, op, groups);
  });
}

}  // namespace cufilters::cuda
