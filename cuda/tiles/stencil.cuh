// SPDX-License-Identifier: LGPL-2.1-or-later
// The driver of the 3x3 filters. A filter has two steps, both templates on the Strip type S:
//
//   digest(strip)                               the work on one row, which three results share
//   combine<S>(above, middle, below, x, y)      three digests to a strip's packed values
#pragma once

#include <algorithm>

#include "cuda/tiles/block_tile.cuh"
#include "cuda/tiles/patch.cuh"
#include "cuda/tiles/tuning.h"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {

/// A stencil kernel's compile-time form. A regular pass has no partial strip, no misaligned row and
/// no missing sample. Nearly all video is regular, and then goes straight to registers. Other
/// passes go through a tile.
template <typename PixelLayout, bool Regular>
struct Stencil {
  using L = PixelLayout;
  static constexpr bool kRegular = Regular;
  static constexpr StencilTuning kTuning = stencil_tuning(L::kPixelBytes);
  static constexpr int kThreads = kTuning.warps * kWarpSize;
  using S = Strip<L, kTuning.pixels>;

  static Grid grid(const PlaneFormat& format) {
    return {dim3(ceil_div(format.width, kWarpSize * kTuning.pixels),
                 ceil_div(format.height, kTuning.warps * kTuning.rows)),
            dim3(kWarpSize, kTuning.warps)};
  }

  /// The calling thread's first pixel.
  static __device__ int left() { return (blockIdx.x * kWarpSize + threadIdx.x) * S::kPixels; }
  static __device__ int top() { return (blockIdx.y * kTuning.warps + threadIdx.y) * kTuning.rows; }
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

namespace detail {

template <typename Form>
using StencilTile = BlockTile<typename Form::L, kWarpSize * Form::S::kWords * kWordBytes,
                              Form::kTuning.warps * Form::kTuning.rows, 1>;

/// The calling thread's part of the tile.
template <typename Form>
__device__ auto read_patch(const KernelPass& pass, const StencilTile<Form>& tile) {
  using L = typename Form::L;
  using S = typename Form::S;
  constexpr int kRows = Form::kTuning.rows;
  constexpr int kBytes = S::kWords * kWordBytes;
  constexpr int kSpareBits = 8 * (kWordBytes - L::kPixelBytes);
  const auto values = [&](Word stored) { return to_values<typename L::Sample>(pass, stored); };
  const int x = threadIdx.x * kBytes;
  Patch<L, S::kPixels, kRows> patch;
#pragma unroll
  for (int i = 0; i < kRows + 2; ++i) {
    const int y = threadIdx.y * kRows - 1 + i;
    const auto word_at = [&](int at) { return tile.template read<1, kWordBytes>(at, y)[0]; };
    patch[i] = {values(word_at(x - kWordBytes)) >> kSpareBits,
                tile.template read<S::kWords, kWidestAccess<S::kWords>>(x, y),
                values(word_at(x + kBytes)) & ~0U >> kSpareBits};
#pragma unroll
    for (Word& word : patch[i].words) word = values(word);
  }
  return patch;
}

/// `write(row, words)` takes the results of the patch whose first own pixel is (x, y).
template <typename Form, typename Filter, typename Patch, typename Write>
__device__ void filter_patch(const KernelPass& pass, const Filter& filter, const Patch& patch,
                             int x, int y, Write write) {
  using L = typename Form::L;
  using S = typename Form::S;
  auto above = filter.digest(patch[0]);
  auto middle = filter.digest(patch[1]);
#pragma unroll
  for (int row = 0; row < Form::kTuning.rows; ++row) {
    const auto below = filter.digest(patch[row + 2]);
    auto result = filter.template combine<S>(above, middle, below, x, y + row);
#pragma unroll
    for (int i = 0; i < S::kWords; ++i) {
      Word& word = result[i];
      if (L::kChannels == 4) word = merge_channels(pass, word, patch[row + 1].words[i]);
      word = to_stored<typename L::Sample>(pass, word);
    }
    write(row, result);
    above = middle;
    middle = below;
  }
}

template <typename Form, typename Filter>
__device__ void apply_in_registers(const KernelPass& pass, const Filter& filter, int x, int y) {
  using L = typename Form::L;
  using S = typename Form::S;
  constexpr int kRows = Form::kTuning.rows;
  if (x >= pass.format.width || y >= pass.format.height) return;
  // Doing a few rows twice, with the same result, is cheaper than testing every row.
  y = min(y, pass.format.height - kRows);
  const auto patch = load_regular_patch<L, S::kPixels, kRows>(pass, x, y);
  const ColumnOf target(pass.target, x * L::kPixelBytes);
  filter_patch<Form>(pass, filter, patch, x, y, [&](int row, const auto& words) {
    store_words<S::kWords, kWidestAccess<S::kWords>>(target.at(y + row), words);
  });
}

/// The results go back through the tile, so that a warp's words lie side by side. A strip written
/// word by word would visit each sector once for each word.
template <typename Form, typename Filter>
__device__ void apply_in_tile(const KernelPass& pass, const Filter& filter, int x, int y) {
  constexpr int kRows = Form::kTuning.rows;
  constexpr int kBytes = Form::S::kWords * kWordBytes;
  const int top = threadIdx.y * kRows;
  const StencilTile<Form> tile(pass, Form::kThreads);
  const auto patch = read_patch<Form>(pass, tile);
  __syncthreads();
  if (y >= pass.format.height) return;
  if (x < pass.format.width) {
    filter_patch<Form>(pass, filter, patch, x, y, [&](int row, const auto& words) {
      tile.overwrite(threadIdx.x * kBytes, top + row, words);
    });
  }
  __syncwarp();
#pragma unroll 1
  for (int at = threadIdx.x * kWordBytes; at < kWarpSize * kBytes; at += kWarpSize * kWordBytes) {
    std::array<Words<1>, kRows> column;
#pragma unroll
    for (int i = 0; i < kRows; ++i) column[i] = tile.template read<1, kWordBytes>(at, top + i);
    write_patch(pass, tile.left() + at, y, column);
  }
}

}  // namespace detail

/// The whole block calls this.
template <typename Form, typename Filter>
__device__ void apply_stencil(const KernelPass& pass, const Filter& filter) {
  if constexpr (Form::kRegular) {
    detail::apply_in_registers<Form>(pass, filter, Form::left(), Form::top());
  } else {
    detail::apply_in_tile<Form>(pass, filter, Form::left(), Form::top());
  }
}

template <typename Form, typename Filter>
__global__ void __launch_bounds__(Form::kThreads, Form::kTuning.blocks_per_sm)
    stencil_kernel(const __grid_constant__ KernelPass pass, const Filter filter) {
  await_earlier_kernels();
  apply_stencil<Form>(pass, filter);
}

template <typename L, typename Filter>
void launch_stencil(const Filter& filter, const Launch& with) {
  with_stencil<L>(with.pass, [&]<typename Form>(Form) {
    launch_kernel(stencil_kernel<Form, Filter>, Form::grid(with.pass.format), with, filter);
  });
}

}  // namespace cufilters::cuda
