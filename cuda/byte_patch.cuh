// SPDX-License-Identifier: LGPL-2.1-or-later
// As patch.cuh, with a wider margin, for a regular plane of bytes (see Stencil).
#pragma once

#include <array>

#include "cuda/patch.cuh"

namespace cufilters::cuda {

template <int Pixels, int Rows, int Margin>
class BytePatch {
 public:
  // In a row of whole words, every border that repeats samples then finds a margin in one word.
  static_assert(Margin <= 3);

  /// The own pixels, from (x, y) on, lie in the plane.
  __device__ BytePatch(const KernelPass& pass, int x, int y) {
#pragma unroll
    for (int i = 0; i < Margin; ++i) {
      left_columns_[i] = source_column(pass, x - Margin + i);
      right_columns_[i] = source_column(pass, x + Pixels + i);
    }
    std::array<int, Rows + 2 * Margin> rows;
#pragma unroll
    for (int i = 0; i < Rows + 2 * Margin; ++i) {
      const bool own = i >= Margin && i < Margin + Rows;
      rows[i] = own ? y - Margin + i : source_row(pass, y - Margin + i);
    }

    const ColumnOf own(pass.source, x);
    const ColumnOf left(pass.source, left_columns_[0] & -kWordBytes);
    const ColumnOf right(pass.source, right_columns_[0] & -kWordBytes);
#pragma unroll
    for (int i = 0; i < Rows + 2 * Margin; ++i) {
      strips_[i] = {load_words<1, kWordBytes>(left.at(rows[i]))[0],
                    load_words<S::kWords, kWidestAccess<S::kWords>>(own.at(rows[i])),
                    load_words<1, kWordBytes>(right.at(rows[i]))[0]};
    }
  }

  /// The values less 128. Rows count from the top of the margin.
  __device__ std::array<float, Pixels + 2 * Margin> centred_row(int row) const {
    const S& strip = strips_[row];
    std::array<float, Pixels + 2 * Margin> samples;
#pragma unroll
    for (int i = 0; i < Margin; ++i) {
      samples[i] = centred_byte(strip.left, left_columns_[i]);
      samples[Margin + Pixels + i] = centred_byte(strip.right, right_columns_[i]);
    }
#pragma unroll
    for (int i = 0; i < Pixels; ++i) samples[Margin + i] = strip.real(i, kMiddle);
    return samples;
  }

 private:
  using S = Strip<Layout<std::uint8_t, 1>, Pixels>;
  static constexpr float kMiddle = 128;

  static __device__ float centred_byte(Word word, unsigned column) {
    const Word bits = __byte_perm(word, kIntegerFloatBits, 0x7650 | column % kWordBytes);
    return __uint_as_float(bits) - (kIntegerFloat + kMiddle);
  }

  std::array<int, Margin> left_columns_;
  std::array<int, Margin> right_columns_;
  std::array<S, Rows + 2 * Margin> strips_;
};

}  // namespace cufilters::cuda
