// SPDX-License-Identifier: LGPL-2.1-or-later
// The driver of the 3x3 filters. A filter has two steps, both templates on the Strip type S:
//
//   digest(strip)                               the work on one row, which three results share
//   combine<S>(above, middle, below, x, y)      three digests to a strip's packed values
#pragma once

#include <array>

#include "cuda/patch.cuh"
#include "cuda/tuning.h"

namespace cufilters::cuda {

template <typename L, typename Filter>
__device__ void apply_stencil(const KernelPass& pass, const Filter& filter) {
  constexpr StencilTuning kShape = stencil_tuning(L::kPixelBytes);
  using S = Strip<L, kShape.pixels>;
  const int x = (blockIdx.x * kWarpSize + threadIdx.x) * kShape.pixels;
  const int y = (blockIdx.y * kShape.warps + threadIdx.y) * kShape.rows;
  if (x >= pass.format.width || y >= pass.format.height) return;

  const auto patch = load_patch<L, kShape.pixels, kShape.rows>(pass, x, y);
  std::array<Words<S::kWords>, kShape.rows> results;
  auto above = filter.digest(patch[0]);
  auto middle = filter.digest(patch[1]);
#pragma unroll
  for (int row = 0; row < kShape.rows; ++row) {
    const auto below = filter.digest(patch[row + 2]);
    results[row] = filter.template combine<S>(above, middle, below, x, y + row);
#pragma unroll
    for (int i = 0; i < S::kWords; ++i) {
      Word& word = results[row][i];
      if (L::kChannels == 4) word = merge_channels(pass, word, patch[row + 1].words[i]);
      word = to_stored<typename L::Sample>(pass, word);
    }
    above = middle;
    middle = below;
  }
  write_rows<S::kWords, kShape.rows>(pass, x * L::kPixelBytes, y, results);
}

template <typename L>
constexpr int kStencilThreads = stencil_tuning(L::kPixelBytes).warps* kWarpSize;

template <typename L>
Grid stencil_grid(const PlaneFormat& format) {
  constexpr StencilTuning kShape = stencil_tuning(L::kPixelBytes);
  return {dim3(ceil_div(format.width, kWarpSize * kShape.pixels),
               ceil_div(format.height, kShape.warps * kShape.rows)),
          dim3(kWarpSize, kShape.warps)};
}

template <typename L, typename Filter>
__global__ void __launch_bounds__(kStencilThreads<L>, stencil_tuning(L::kPixelBytes).blocks_per_sm)
    stencil_kernel(const __grid_constant__ KernelPass pass, const Filter filter) {
  apply_stencil<L>(pass, filter);
}

template <typename L, typename Filter>
void launch_stencil(const Filter& filter, const Launch& with) {
  launch_kernel(stencil_kernel<L, Filter>, stencil_grid<L>(with.pass.format), with, filter);
}

}  // namespace cufilters::cuda
