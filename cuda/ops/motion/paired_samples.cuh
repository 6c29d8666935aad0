// SPDX-License-Identifier: LGPL-2.1-or-later
// A thread's patch of a working plane, as words of two samples.
#pragma once

#include <array>

#include "core/ops/portable/portable.h"
#include "cuda/tiles/floats.cuh"
#include "cuda/tiles/plane_io.cuh"

namespace cufilters::cuda {

/// `Rows` rows of `Count` samples, anywhere in or around the plane, whose edges repeat.
template <int Rows, int Count>
class PairedSamples {
 public:
  CUFILTERS_PORTABLE PairedSamples(const WorkingPlane& plane, int left, int top)
      : shift_((left & 1) * 16) {
    const int first = left & -2;
    const SourcePlane bytes{reinterpret_cast<const std::uint8_t*>(plane.values), 2 * plane.stride};
    const bool inside =
        (first | top | (plane.width - 2 * kWords - first) | (plane.height - Rows - top)) >= 0;
    // A warp stays together, since two paths would wait for memory one after the other.
    if (__all_sync(__activemask(), inside)) {
      const ColumnOf column(SourcePlane{bytes.row(top), bytes.stride}, 2 * first);
#pragma unroll
      for (int y = 0; y < Rows; ++y) words_[y] = load_words<kWords, kWordBytes>(column.at(y));
      return;
    }
#pragma unroll
    for (int i = 0; i < kWords; ++i) {
      // Beyond an edge both are the same sample, so they always lie in one word.
      const unsigned low = __vimin_s32_relu(first + 2 * i, plane.width - 1);
      const unsigned high = __vimin_s32_relu(first + 2 * i + 1, plane.width - 1);
      const Word halves = 0x1010 + low % 2 * 0x22 + high % 2 * 0x2200;
      const ColumnOf column(bytes, low / 2 * kWordBytes);
#pragma unroll
      for (int y = 0; y < Rows; ++y) {
        const int row = __vimin_s32_relu(top + y, plane.height - 1);
        const Word word = load_words<1, kWordBytes>(column.at(row))[0];
        words_[y][i] = __byte_perm(word, 0, halves);
      }
    }
  }

  /// Sample `x` in the low half, and the next one in the high half.
  CUFILTERS_PORTABLE Word pair(int x, int y) const {
    return __funnelshift_rc(words_[y][x / 2], words_[y][x / 2 + 1], shift_ + x % 2 * 16);
  }
  CUFILTERS_PORTABLE int sample(int x, int y) const {
    return with_upper_half(x, y, 0);
  }
  /// Plus kIntegerFloat, which a difference cancels.
  CUFILTERS_PORTABLE float raised(int x, int y) const {
    return __uint_as_float(with_upper_half(x, y, kIntegerFloatBits));
  }

 private:
  static constexpr int kWords = Count / 2 + 1;

  CUFILTERS_PORTABLE Word with_upper_half(int x, int y, Word upper) const {
    return __byte_perm(pair(x & -2, y), upper, x % 2 == 0 ? 0x7610 : 0x7632);
  }

  std::array<Words<kWords>, Rows> words_;
  int shift_;
};

}  // namespace cufilters::cuda
