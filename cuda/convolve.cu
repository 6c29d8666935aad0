// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>

#include "cuda/byte_patch.cuh"
#include "cuda/kernels.h"
#include "cuda/stencil.cuh"
#include "cuda/weighted_sums.cuh"

namespace cufilters::cuda {
namespace {

constexpr int kTileSamples = kWarpSize * kQuad;
constexpr int kTileRows = kConvolveWarps * kQuad;

/// Any window: a block's tile goes into shared memory as floats.
template <typename L>
__global__ void __launch_bounds__(kConvolveWarps* kWarpSize)
    tile_kernel(const __grid_constant__ KernelPass pass, const __grid_constant__ Offsets offsets,
                const RowWeights along, int radius_y, const Quad* __restrict__ weights) {
  using Sample = typename L::Sample;
  extern __shared__ Quad tile[];
  const int pitch = (kTileSamples + along.overhang) / kQuad;
  const int left = blockIdx.x * kTileSamples;
  const int top = blockIdx.y * kTileRows;

#pragma unroll 1
  for (int quad = threadIdx.x; quad < pitch; quad += kWarpSize) {
    const ColumnGroupReader<Sample> reader(pass, left - along.reach + quad * kQuad);
#pragma unroll 1
    for (int row = threadIdx.y * 2; row < kTileRows + 2 * radius_y; row += kConvolveWarps * 2) {
      const auto rows = reader.template read_rows<2>(top - radius_y + row);
      tile[row * pitch + quad] = centred<Sample>(pass, reader.values(rows[0]));
      tile[(row + 1) * pitch + quad] = centred<Sample>(pass, reader.values(rows[1]));
    }
  }
  __syncthreads();

  const int first = left + threadIdx.x * kQuad;
  if (first >= pass.format.row_samples()) return;
  Square sums{};
#pragma unroll 1
  for (int row = 0; row <= 2 * radius_y; ++row) {
    add_to(sums, sum_rows<L::kChannels>(tile + (threadIdx.y * kQuad + row) * pitch + threadIdx.x,
                                        pitch, weights + row * along.quads, along.quads));
  }
  write_with_offsets<L>(pass, first, top + threadIdx.y * kQuad, sums, offsets);
}

using Bytes = Layout<std::uint8_t, 1>;
using SmallForm = Stencil<Bytes, true>;

template <int Radius>
struct SmallKernel {
  static constexpr int kSide = 2 * Radius + 1;

  std::array<float, kSide * kSide> weights;
  float offset;

  __device__ float sum_row(int row, const float* samples) const {
    float sum = 0;
#pragma unroll
    for (int i = 0; i < kSide; ++i) sum = fmaf(weights[row * kSide + i], samples[i], sum);
    return sum;
  }
};

/// 3x3 and 5x5 on a regular plane of bytes: all in registers, with no padded weights.
template <int Radius>
__global__ void __launch_bounds__(SmallForm::kThreads, SmallForm::kTuning.blocks_per_sm)
    small_kernel(const __grid_constant__ KernelPass pass, const SmallKernel<Radius> kernel) {
  using S = SmallForm::S;
  constexpr int kRows = SmallForm::kTuning.rows;
  const int x = (blockIdx.x * kWarpSize + threadIdx.x) * S::kPixels;
  int y = (blockIdx.y * SmallForm::kTuning.warps + threadIdx.y) * kRows;
  if (x >= pass.format.width || y >= pass.format.height) return;
  y = min(y, pass.format.height - kRows);

  const BytePatch<S::kPixels, kRows, Radius> patch(pass, x, y);
  const StripWriter<S::kWords, true> writer(pass, x);
  std::array<std::array<float, S::kPixels>, kRows> sums;
#pragma unroll
  for (int from = 0; from < kRows + 2 * Radius; ++from) {
    const auto samples = patch.centred_row(from);
#pragma unroll
    for (int to = max(from - 2 * Radius, 0); to <= min(from, kRows - 1); ++to) {
#pragma unroll
      for (int i = 0; i < S::kPixels; ++i) {
        const float sum = kernel.sum_row(from - to, &samples[i]);
        sums[to][i] = from == to ? sum : sums[to][i] + sum;
      }
    }
    if (const int done = from - 2 * Radius; done >= 0) {
      Words<S::kPixels> values;
#pragma unroll
      for (int i = 0; i < S::kPixels; ++i) {
        values[i] = clamped_floor_bits(sums[done][i] + kernel.offset, 255);
      }
      writer.write(y + done, S::pack(values));
    }
  }
}

template <int Radius>
void launch_small(const Convolve& op, const Launch& with) {
  SmallKernel<Radius> kernel{{}, op.offsets[0]};
  std::copy(op.weights.begin(), op.weights.end(), kernel.weights.begin());
  launch_kernel(small_kernel<Radius>, SmallForm::grid(with.pass.format), with, kernel);
}

}  // namespace

Coefficients coefficients(const Convolve& op, const PlaneFormat& format) {
  const RowWeights along(op.window.radius_x, format.channels);
  Coefficients words;
  for (int row = 0; row < op.window.height(); ++row) {
    append_padded(words, std::span(op.weights).subspan(row * op.window.width(), op.window.width()),
                  along.lead, along.quads);
  }
  return words;
}

void launch(const Convolve& op, const Launch& with) {
  const PlaneFormat& format = with.pass.format;
  const auto [radius_x, radius_y] = op.window;
  if (format.pixel_bytes() == 1 && radius_x == radius_y && is_regular<Bytes>(with.pass)) {
    if (radius_x == 1) return launch_small<1>(op, with);
    if (radius_x == 2) return launch_small<2>(op, with);
  }
  const RowWeights along(radius_x, format.channels);
  const Grid grid{
      dim3(ceil_div(format.row_samples(), kTileSamples), ceil_div(format.height, kTileRows)),
      dim3(kWarpSize, kConvolveWarps),
      (kTileRows + 2 * radius_y) * (kTileSamples + along.overhang) * sizeof(float)};
  with_layout(format, [&]<typename L>(L) {
    launch_kernel(tile_kernel<L>, grid, with, op.offsets, along, op.window.radius_y,
                  static_cast<const Quad*>(with.coefficients));
  });
}

}  // namespace cufilters::cuda
