// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/fixed_blur.h"
#include "cuda/tiles/banded.cuh"

namespace cufilters::cuda {
namespace {

struct RoundedTwice {
  static constexpr int kTapBytes = 2;
  static constexpr int kMaxRadius = FixedBlur::kMaxRadius;
  static constexpr int kRowShift = FixedBlur::kRowShift;

  /// `add(byte of the taps, byte of the row sums, sums)` adds one of the four products.
  template <typename Add>
  __device__ SumMatrix column_sums(const Add& add) const {
    SumMatrix low{};
    SumMatrix high{};
    add(0, 0, low);
    add(1, 1, high);
#pragma unroll
    for (Word& sum : low) sum = (sum >> 8) + (1 << (kShift - 1));
    add(0, 1, low);
    add(1, 0, low);
#pragma unroll
    for (int i = 0; i < 4; ++i) low[i] += high[i] << 8;
    return low;
  }

  __device__ Word samples_of(const Words<4>& sums) const {
    // Bytes 1 and 2 of a sum hold its result, so two sums can be shifted as one word.
    const Word even = __byte_perm(sums[0], sums[2], 0x6521) >> (kShift - 8);
    const Word odd = __byte_perm(sums[1], sums[3], 0x6521) << (16 - kShift);
    return __byte_perm(even, odd, 0x7250);
  }

  __device__ bool reads_originals(const KernelPass& pass) const {
    return pass.filtered != ~0U;
  }
  __device__ Word finish(const KernelPass& pass, Word results, Word originals) const {
    return merge_channels(pass, results, originals);
  }

 private:
  // The sums lose their lowest byte early, which cannot change a floor.
  static constexpr int kShift = FixedBlur::kColumnShift - 8;
};

}  // namespace

template <>
void launch(const FixedBlur& op, const Launch& with) {
  launch_banded(
      RoundedTwice{}, op.taps.window(), [&](int x) { return Word{op.taps.x[x]}; },
      [&](int y) { return Word{op.taps.y[y]}; }, with);
}

}  // namespace cufilters::cuda
