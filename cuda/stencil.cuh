// SPDX-License-Identifier: LGPL-2.1-or-later
// The driver of the 3x3 filters. A filter has two steps, both templates on the Strip type S:
//
//   digest(strip)                               the work on one row, which three results share
//   combine<S>(above, middle, below, x, y)      three digests to a strip's packed values
#pragma once

#include <algorithm>

#include "cuda/patch.cuh"
#include "cuda/tuning.h"

namespace cufilters::cuda {

/// A stencil kernel's compile-time form. A regular pass has no partial strip, no misaligned row and
/// no missing sample. Nearly all video is regular, and a kernel without the other paths is a tenth
/// faster and fits in fewer registers.
template <typename PixelLayout, bool Regular>
struct Stencil {
  using L = PixelLayout;
  static constexpr bool kRegular = Regular;
  static constexpr StencilTuning kTuning = stencil_tuning(L::kPixelBytes, Regular);
  static constexpr int kThreads = kTuning.warps * kWarpSize;
  using S = Strip<L, kTuning.pixels>;

  static Grid grid(const PlaneFormat& format) {
    return {dim3(ceil_div(format.width, kWarpSize * kTuning.pixels),
                 ceil_div(format.height, kTuning.warps * kTuning.rows)),
            dim3(kWarpSize, kTuning.warps)};
  }
};

template <typename L>
bool is_regular(const Pass& plain_pass) {
  using S = typename Stencil<L, true>::S;
  const KernelPass pass(plain_pass);
  return repeats_samples(pass.border) && pass.format.width % S::kPixels == 0 &&
         pass.format.height >= Stencil<L, true>::kTuning.rows &&
         std::min(pass.source_alignment, pass.target_alignment) >= kWidestAccess<S::kWords>;
}

template <typename L, typename Visitor>
void with_stencil(const Pass& pass, Visitor visit) {
  is_regular<L>(pass) ? visit(Stencil<L, true>{}) : visit(Stencil<L, false>{});
}

template <typename Form, typename Filter>
__device__ void apply_stencil(const KernelPass& pass, const Filter& filter) {
  using L = typename Form::L;
  using S = typename Form::S;
  constexpr int kRows = Form::kTuning.rows;
  const int x = (blockIdx.x * kWarpSize + threadIdx.x) * S::kPixels;
  int y = (blockIdx.y * Form::kTuning.warps + threadIdx.y) * kRows;
  if (x >= pass.format.width || y >= pass.format.height) return;
  // Doing a few rows twice, with the same result, is cheaper than testing every row.
  if (Form::kRegular) y = min(y, pass.format.height - kRows);

  const auto patch = Form::kRegular ? load_regular_patch<L, S::kPixels, kRows>(pass, x, y)
                                    : load_patch<L, S::kPixels, kRows>(pass, x, y);
  const StripWriter<S::kWords, Form::kRegular> writer(pass, x * L::kPixelBytes);
  auto above = filter.digest(patch[0]);
  auto middle = filter.digest(patch[1]);
#pragma unroll
  for (int row = 0; row < kRows; ++row) {
    const auto below = filter.digest(patch[row + 2]);
    auto result = filter.template combine<S>(above, middle, below, x, y + row);
#pragma unroll
    for (int i = 0; i < S::kWords; ++i) {
      Word& word = result[i];
      if (L::kChannels == 4) word = merge_channels(pass, word, patch[row + 1].words[i]);
      word = to_stored<typename L::Sample>(pass, word);
    }
    writer.write(y + row, result);
    above = middle;
    middle = below;
  }
}

template <typename Form, typename Filter>
__global__ void __launch_bounds__(Form::kThreads, Form::kTuning.blocks_per_sm)
    stencil_kernel(const __grid_constant__ KernelPass pass, const Filter filter) {
  apply_stencil<Form>(pass, filter);
}

template <typename L, typename Filter>
void launch_stencil(const Filter& filter, const Launch& with) {
  with_stencil<L>(with.pass, [&]<typename Form>(Form) {
    launch_kernel(stencil_kernel<Form, Filter>, Form::grid(with.pass.format), with, filter);
  });
}

}  // namespace cufilters::cuda
