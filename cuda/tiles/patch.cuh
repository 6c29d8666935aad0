// SPDX-License-Identifier: LGPL-2.1-or-later
// The loader of the 3x3 filters: one thread's pixels and their neighbours, held in registers.
#pragma once

#include <array>

#include "cuda/tiles/bits.cuh"
#include "cuda/tiles/plane_io.cuh"
#include "cuda/tiles/strip.cuh"

namespace cufilters::cuda {

/// `Rows` strips, and one more above and below.
template <typename L, int Pixels, int Rows>
using Patch = std::array<Strip<L, Pixels>, Rows + 2>;

namespace detail {

template <typename L>
__device__ Word load_pixel(const std::uint8_t* address) {
  if constexpr (L::kPixelBytes == 1) return __ldg(address);
  if constexpr (L::kPixelBytes == 2) return __ldg(reinterpret_cast<const std::uint16_t*>(address));
  if constexpr (L::kPixelBytes == 3) {
    return __ldg(address) | __ldg(address + 1) << 8 | __ldg(address + 2) << 16;
  }
  return __ldg(reinterpret_cast<const Word*>(address));
}

/// `left` and `right` say where the neighbours are, in pixels from the strip's start.
template <typename L, int Pixels, int AccessBytes>
__device__ Strip<L, Pixels> load_strip(const KernelPass& pass, const std::uint8_t* start, int left,
                                       int right) {
  using Sample = typename L::Sample;
  Strip<L, Pixels> strip;
  strip.words = load_words<Strip<L, Pixels>::kWords, AccessBytes>(start);
#pragma unroll
  for (Word& word : strip.words) word = to_values<Sample>(pass, word);
  strip.left = to_values<Sample>(pass, load_pixel<L>(start + left * L::kPixelBytes));
  strip.right = to_values<Sample>(pass, load_pixel<L>(start + right * L::kPixelBytes));
  return strip;
}

template <typename L>
__device__ Word gather_pixel(const KernelPass& pass, int row, int column) {
  using Sample = typename L::Sample;
  // Loading even where there is no sample keeps this free of branches, so the loads overlap.
  const auto* samples =
      reinterpret_cast<const Sample*>(pass.source.row(max(row, 0))) + max(column, 0) * L::kChannels;
  Word pixel = 0;
  Word outside = 0;
#pragma unroll
  for (int channel = 0; channel < L::kChannels; ++channel) {
    pixel |= Word{__ldg(samples + channel)} << (8 * L::kSampleBytes * channel);
    outside |= Word{pass.outside[channel]} << (8 * L::kSampleBytes * channel);
  }
  return (row | column) < 0 ? outside : to_values<Sample>(pass, pixel);
}

template <typename L, int Pixels, int Rows>
__device__ void gather_strips(const KernelPass& pass, int x, const std::array<int, Rows + 2>& rows,
                              Patch<L, Pixels, Rows>& patch) {
  patch = {};
  // Unrolled, this rare path would set the whole kernel's need for registers.
#pragma unroll 1
  for (int pixel = -1; pixel <= Pixels; ++pixel) {
    const int column = source_column(pass, x + pixel);
#pragma unroll
    for (int i = 0; i < Rows + 2; ++i) patch[i].shift_in(gather_pixel<L>(pass, rows[i], column));
  }
#pragma unroll
  for (Strip<L, Pixels>& strip : patch) strip.left &= low_bits(8 * L::kPixelBytes);
}

}  // namespace detail

/// As load_patch, where the pass is regular (see Stencil) and the own pixels lie in the plane.
template <typename L, int Pixels, int Rows>
__device__ Patch<L, Pixels, Rows> load_regular_patch(const KernelPass& pass, int x, int y) {
  constexpr int kWidest = kWidestAccess<Strip<L, Pixels>::kWords>;
  const int left = x > 0 ? -1 : pass.columns_beyond.before;
  const int right = x + Pixels < pass.format.width ? Pixels : pass.columns_beyond.after - x;
  const ColumnOf column(pass.source, x * L::kPixelBytes);
  Patch<L, Pixels, Rows> patch;
#pragma unroll
  for (int i = 0; i < Rows + 2; ++i) {
    int row = y - 1 + i;
    if (i == 0 && row < 0) row = pass.rows_beyond.before;
    if (i == Rows + 1 && row == pass.format.height) row = pass.rows_beyond.after;
    patch[i] = detail::load_strip<L, Pixels, kWidest>(pass, column.at(row), left, right);
  }
  return patch;
}

/// The patch whose first own pixel is (x, y), anywhere in or around the plane. `x` is a multiple
/// of `Pixels`.
template <typename L, int Pixels, int Rows>
__device__ Patch<L, Pixels, Rows> load_patch(const KernelPass& pass, int x, int y) {
  constexpr int kWidest = kWidestAccess<Strip<L, Pixels>::kWords>;
  const bool inside =
      x > 0 && x + Pixels < pass.format.width && y > 0 && y + Rows < pass.format.height;
  const ColumnOf column(pass.source, x * L::kPixelBytes);
  Patch<L, Pixels, Rows> patch;

  // A warp stays together, since two paths would wait for memory one after the other.
  if (__all_sync(__activemask(), inside) && pass.source_alignment >= kWidest) {
#pragma unroll
    for (int i = 0; i < Rows + 2; ++i) {
      patch[i] = detail::load_strip<L, Pixels, kWidest>(pass, column.at(y - 1 + i), -1, Pixels);
    }
    return patch;
  }

  std::array<int, Rows + 2> rows;
#pragma unroll
  for (int i = 0; i < Rows + 2; ++i) rows[i] = source_row(pass, y - 1 + i);
  const bool whole =
      repeats_samples(pass.border) ? x >= 0 && x + Pixels <= pass.format.width : inside;
  if (whole && pass.source_alignment >= kWordBytes) {
    const int left = source_column(pass, x - 1) - x;
    const int right = source_column(pass, x + Pixels) - x;
#pragma unroll
    for (int i = 0; i < Rows + 2; ++i) {
      patch[i] = detail::load_strip<L, Pixels, kWordBytes>(pass, column.at(rows[i]), left, right);
    }
  } else {
    detail::gather_strips<L, Pixels, Rows>(pass, x, rows, patch);
  }
  return patch;
}

}  // namespace cufilters::cuda
