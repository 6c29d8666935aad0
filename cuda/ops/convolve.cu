// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>

#include "core/ops/convolve.h"
#include "cuda/tiles/block_tile.cuh"
#include "cuda/tiles/roi.cuh"
#include "cuda/tiles/tuning.h"
#include "cuda/tiles/weighted_sums.cuh"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace {

constexpr int kTileSamples = kWarpSize * kQuad;
constexpr int kTileRows = kConvolveWarps * kQuad;

struct TileShape {
  TileShape(Window window, int channels)
      : along_rows(window.radius_x, channels),
        radius_y(window.radius_y),
        pitch(ceil_div(kTileSamples + along_rows.overhang - channels, kQuad) | 1),
        height(round_up(kTileRows + 2 * radius_y, kQuad)) {}

  RowWeights along_rows;
  int radius_y;
  int pitch;  // in quads, and odd for RunPlace
  int height;
};

/// Any window: a block's tile goes into shared memory as floats.
template <typename L>
__global__ void __launch_bounds__(kConvolveWarps* kWarpSize)
    tile_kernel(const __grid_constant__ KernelPass pass, const __grid_constant__ AddOffsets offsets,
                const TileShape shape, const Quad* __restrict__ weights) {
  await_earlier_kernels();
  using Sample = typename L::Sample;
  extern __shared__ Quad tile[];
  const RowWeights& along = shape.along_rows;
  const int left = blockIdx.x * kTileSamples;
  const int top = blockIdx.y * kTileRows;
  if (are_samples_outside_roi(pass, left, top, kTileSamples, kTileRows)) return;

#pragma unroll 1
  for (unsigned square = threadIdx.y * kWarpSize + threadIdx.x;
       square < shape.pitch * shape.height / kQuad; square += kConvolveWarps * kWarpSize) {
    const int quad = square % shape.pitch;
    const int row = square / shape.pitch * kQuad;
    const ColumnGroupReader<Sample> reader(pass, left - along.reach + quad * kQuad);
    const auto rows = reader.template read_rows<kQuad>(top - shape.radius_y + row);
#pragma unroll
    for (int i = 0; i < kQuad; ++i) {
      tile[(row + i) * shape.pitch + quad] = centred_quad<Sample>(pass, rows[i]);
    }
  }
  __syncthreads();

  const RunPlace<kQuad> place(threadIdx.x);
  const int y = threadIdx.y * kQuad + place.row;
  const int first = left + place.quad * kQuad;
  if (first >= pass.format.row_samples() || top + y >= pass.format.height) return;
  const Quad* window = tile + y * shape.pitch + place.quad;
  Floats<kLongRun> sums{};
#pragma unroll 1
  for (int row = 0; row <= 2 * shape.radius_y; ++row) {
    add_to(sums, sum_long_run<L::kChannels>(window + row * shape.pitch, weights + row * along.quads,
                                            along.quads));
  }

  // Only a layout with an unfiltered channel keeps this work.
  const Quad* own = window + shape.radius_y * shape.pitch + along.reach / kQuad;
  Floats<kLongRun> values;
#pragma unroll
  for (int i = 0; i < kLongRun; ++i)
    values[i] = own[i / kQuad][i % kQuad] + pass.format.mid_value();
  const auto originals = floors_of<Sample>(pass, values);
  const auto levels = offsets.levels<L>(pass, first, sums, originals);
  write_strip(pass, first * L::kSampleBytes, top + y, to_run<L>(pass, levels, originals));
}

template <int Radius>
struct SmallKernel {
  static constexpr int kSide = 2 * Radius + 1;

  /// A smaller window is padded with zeros, which change no sum.
  explicit SmallKernel(const Convolve& op) {
    for (int y = 0; y < op.window.height(); ++y) {
      std::copy_n(&op.weights[y * op.window.width()], op.window.width(),
                  &weights[y + Radius - op.window.radius_y][Radius - op.window.radius_x]);
    }
  }

  template <int Channels>
  __device__ float sum_row(int row, const float* centre) const {
    float sum = 0;
#pragma unroll
    for (int i = 0; i < kSide; ++i)
      sum = fmaf(weights[row][i], centre[(i - Radius) * Channels], sum);
    return sum;
  }

  std::array<Floats<kSide>, kSide> weights{};
};

constexpr int kRun = 8;  // a thread's samples in a row
template <int Radius>
constexpr SmallConvolveTuning kSmall = small_convolve_tuning(Radius);

/// Up to 5x5: the weights are operands, and each row is made floats once for all its sums.
template <typename L, int Radius>
__global__ void __launch_bounds__(kSmall<Radius>.warps* kWarpSize, kSmall<Radius>.blocks_per_sm)
    small_kernel(const __grid_constant__ KernelPass pass, const SmallKernel<Radius> kernel,
                 const __grid_constant__ AddOffsets offsets) {
  await_earlier_kernels();
  static_assert(Radius * L::kChannels <= kRun, "a run's neighbours lie in the runs beside it");
  using Sample = typename L::Sample;
  constexpr int kRows = kSmall<Radius>.rows;
  constexpr int kWarps = kSmall<Radius>.warps;
  constexpr int kRunBytes = kRun * L::kSampleBytes;
  constexpr int kRunWords = kRunBytes / kWordBytes;
  const BlockTile<L, kWarpSize * kRunBytes, kWarps * kRows, Radius> tile(pass, kWarps * kWarpSize);
  const int x = threadIdx.x * kRunBytes;
  const int y = threadIdx.y * kRows;
  if (!tile.in_plane(pass, x, y)) return;

  std::array<Words<kRunWords>, kRows> results;
  std::array<Floats<kRun>, kRows> sums;
#pragma unroll
  for (int from = 0; from < kRows + 2 * Radius; ++from) {
    const auto samples = centred<Sample, 3 * kRun>(
        pass, tile.template read<3 * kRunWords, kRunBytes>(x - kRunBytes, y + from - Radius));
#pragma unroll
    for (int to = max(from - 2 * Radius, 0); to <= min(from, kRows - 1); ++to) {
#pragma unroll
      for (int i = 0; i < kRun; ++i) {
        const float sum = kernel.template sum_row<L::kChannels>(from - to, &samples[kRun + i]);
        sums[to][i] = from == to ? sum : sums[to][i] + sum;
      }
    }
    if (const int done = from - 2 * Radius; done >= 0) {
      const auto originals = tile.template read<kRunWords, kRunBytes>(x, y + done);
      const auto levels =
          offsets.levels<L>(pass, (tile.left() + x) / L::kSampleBytes, sums[done], originals);
      results[done] = to_run<L>(pass, levels, originals);
    }
  }
  write_patch(pass, tile.left() + x, tile.top() + y, results);
}

template <int Radius>
void launch_small(const Convolve& op, const Launch& with) {
  const PlaneFormat& format = with.pass.format;
  const Grid grid{dim3(ceil_div(format.row_samples(), kWarpSize * kRun),
                       ceil_div(format.height, kSmall<Radius>.warps * kSmall<Radius>.rows)),
                  dim3(kWarpSize, kSmall<Radius>.warps)};
  with_layout(format, [&]<typename L>(L) {
    launch_kernel(small_kernel<L, Radius>, grid, with, SmallKernel<Radius>(op),
                  AddOffsets{op.offsets});
  });
}

Coefficients padded_rows(const Convolve& op, const PlaneFormat& format) {
  const RowWeights along(op.window.radius_x, format.channels);
  Coefficients words;
  for (int row = 0; row < op.window.height(); ++row) {
    append_padded(words, std::span(op.weights).subspan(row * op.window.width(), op.window.width()),
                  along.lead, along.quads);
  }
  return words;
}

}  // namespace

template <>
void launch(const Convolve& op, const Launch& with) {
  const PlaneFormat& format = with.pass.format;
  const auto [radius_x, radius_y] = op.window;
  if (std::max(radius_x, radius_y) <= 1) return launch_small<1>(op, with);
  if (std::max(radius_x, radius_y) == 2) return launch_small<2>(op, with);
  const TileShape shape(op.window, format.channels);
  const Grid grid{
      dim3(ceil_div(format.row_samples(), kTileSamples), ceil_div(format.height, kTileRows)),
      dim3(kWarpSize, kConvolveWarps), shape.height * shape.pitch * sizeof(Quad)};
  with_layout(format, [&]<typename L>(L) {
    launch_kernel(tile_kernel<L>, grid, with, AddOffsets{op.offsets}, shape,
                  with.coefficients<Quad>([&] { return padded_rows(op, format); }));
  });
}

}  // namespace cufilters::cuda
