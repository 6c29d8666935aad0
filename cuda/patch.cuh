// SPDX-License-Identifier: LGPL-2.1-or-later
// The loader of the 3x3 filters: one thread's pixels and their neighbours, held in registers.
// Every index into a strip is a constant once the caller's loops are unrolled.
#pragma once

#include <array>

#include "cuda/floats.cuh"
#include "cuda/plane_io.cuh"

namespace cufilters::cuda {

/// The sample values of `Pixels` pixels in a row, and of one more pixel on each side.
template <typename L, int Pixels>
struct Strip {
  using Sample = typename L::Sample;
  static constexpr int kChannels = L::kChannels;
  static constexpr int kPixels = Pixels;
  static constexpr int kSamples = Pixels * kChannels;
  static constexpr int kWords = Pixels * L::kPixelBytes / kWordBytes;
  static constexpr int kSamplesPerWord = kWordBytes / L::kSampleBytes;
  static constexpr bool kBytes = L::kSampleBytes == 1;
  /// Sample i and sample i + kPairs share a register in pair().
  static constexpr int kPairs = kSamples / 2;

  Word left;
  Words<kWords> words;
  Word right;

  /// `index` runs from -kChannels to kSamples + kChannels - 1.
  __device__ Word sample(int index) const { return with_upper_bits(index, 0); }

  /// The value less `origin`, which is a whole number.
  __device__ float real(int index, float origin = 0) const {
    return __uint_as_float(with_upper_bits(index, kIntegerFloatBits)) - (kIntegerFloat + origin);
  }

  /// The samples of a pixel of bytes, from -1 to kPixels, in the low bytes.
  __device__ Word pixel(int x) const {
    const int first = x * kChannels;
    return __funnelshift_r(word_of(first), word_of(first + kChannels - 1), 8 * byte_of(first));
  }

  /// An 8-bit value fills both bytes of its lane, which keeps the order and saves a mask.
  __device__ Word pair(int index) const {
    const int other = index + kPairs;
    return __byte_perm(word_of(index), word_of(other),
                       selector(index) | (selector(other) + 0x44) << 8);
  }

  /// Packs the low bits of each value.
  static __device__ Words<kWords> pack(const Words<kSamples>& values) {
    Words<kWords> packed;
#pragma unroll
    for (int i = 0; i < kWords; ++i) {
      const Word* first = &values[i * kSamplesPerWord];
      if constexpr (kBytes) {
        packed[i] = __byte_perm(__byte_perm(first[0], first[1], 0x40),
                                __byte_perm(first[2], first[3], 0x40), 0x5410);
      } else {
        packed[i] = __byte_perm(first[0], first[1], 0x5410);
      }
    }
    return packed;
  }

  static __device__ Words<kWords> pack_pairs(const Words<kPairs>& pairs) {
    static_assert(kWords % 2 == 0, "each lane fills words of its own");
    Words<kWords> packed;
#pragma unroll
    for (int i = 0; i < kWords / 2; ++i) {
      const Word* first = &pairs[i * kSamplesPerWord];
      const Word low = kBytes ? __byte_perm(first[0], first[1], 0x6240) : first[0];
      const Word high = kBytes ? __byte_perm(first[2], first[3], 0x6240) : first[1];
      packed[i] = __byte_perm(low, high, 0x5410);
      packed[i + kWords / 2] = __byte_perm(low, high, 0x7632);
    }
    return packed;
  }

  /// Moves every pixel one place to the left, and takes in a new one on the right.
  __device__ void shift_in(Word pixel) {
    left = words[0];
#pragma unroll
    for (int i = 0; i < kWords; ++i) {
      words[i] =
          __funnelshift_rc(words[i], i + 1 < kWords ? words[i + 1] : right, 8 * L::kPixelBytes);
    }
    right = pixel;
  }

 private:
  __device__ Word word_of(int index) const {
    return index < 0 ? left : (index < kSamples ? words[index / kSamplesPerWord] : right);
  }

  static constexpr int byte_of(int index) {
    return (index < 0 ? index + kChannels : index) % kSamplesPerWord * L::kSampleBytes;
  }

  /// The __byte_perm digits of a sample's bytes.
  static constexpr Word selector(int index) {
    return byte_of(index) * 0x11 + (kBytes ? 0 : 0x10);
  }

  __device__ Word with_upper_bits(int index, Word upper) const {
    return __byte_perm(word_of(index), upper,
                       kBytes ? 0x7650 | byte_of(index) : 0x7600 | selector(index));
  }
};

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
