// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/box.h"
#include "cuda/ops/box/methods.h"
#include "cuda/tiles/stencil.cuh"

namespace cufilters::cuda {
namespace {

struct Box3x3 {
  template <typename S>
  using Digest = Words<S::kSamples>;

  template <typename S>
  __device__ Digest<S> digest(const S& strip) const {
    Digest<S> sums;
#pragma unroll
    for (int i = 0; i < S::kSamples; ++i) {
      sums[i] = strip.sample(i - S::kChannels) + strip.sample(i) + strip.sample(i + S::kChannels);
    }
    return sums;
  }

  template <typename S>
  __device__ auto combine(const Digest<S>& a, const Digest<S>& b, const Digest<S>& c, int,
                          int) const {
    Words<S::kSamples> means;
#pragma unroll
    for (int i = 0; i < S::kSamples; ++i) {
      const Word sum = a[i] + b[i] + c[i] + 4;
      means[i] = S::kBytes ? sum * Box::kNinth >> 16 : sum / 9;
    }
    return S::pack(means);
  }
};

using Bytes = Layout<std::uint8_t, 1>;
using SmallForm = Stencil<Bytes, true>;

/// The `Radius` samples beside one end of a strip. In a row of whole words, every border that
/// repeats samples finds them in one word.
template <int Radius>
class Margin {
 public:
  static_assert(Radius < kWordBytes);

  /// The samples from `x` on are to lie in their word from `first_byte` on.
  __device__ Margin(const KernelPass& pass, int x, int first_byte)
      : words_(pass.source, source_column(pass, x) & -kWordBytes) {
#pragma unroll
    for (int i = 0; i < Radius; ++i) {
      selector_ |= (source_column(pass, x + i) & (kWordBytes - 1)) << 4 * (first_byte + i);
    }
  }

  __device__ Word read(int row) const {
    return __byte_perm(load_words<1, kWordBytes>(words_.at(row))[0], 0, selector_);
  }

 private:
  ColumnOf<const std::uint8_t> words_;
  Word selector_ = 0;
};

/// Adds the bytes [begin, end) of `words`.
template <std::size_t Count>
__device__ Word add_bytes(Word sum, const std::array<Word, Count>& words, int begin, int end) {
#pragma unroll
  for (int word = begin / kWordBytes; word * kWordBytes < end; ++word) {
    Word ones = 0;
#pragma unroll
    for (int byte = 0; byte < kWordBytes; ++byte) {
      const int at = word * kWordBytes + byte;
      if (at >= begin && at < end) ones |= 1 << 8 * byte;
    }
    sum = __dp4a(words[word], ones, sum);
  }
  return sum;
}

/// 5x5 and 7x7 on a regular plane of bytes, all in registers.
template <int Radius>
__global__ void __launch_bounds__(SmallForm::kThreads, SmallForm::kTuning.blocks_per_sm)
    small_box_kernel(const __grid_constant__ KernelPass pass) {
  await_earlier_kernels();
  using S = SmallForm::S;
  constexpr int kSide = 2 * Radius + 1;
  constexpr int kRows = SmallForm::kTuning.rows;
  // A mean is at least 1/98 from a tie, and the product is off by less than 1/1000.
  constexpr Word kToTopByte = (1 << 24) / (kSide * kSide);
  const int x = SmallForm::left();
  int top = SmallForm::top();
  if (x >= pass.format.width || top >= pass.format.height) return;
  top = min(top, pass.format.height - kRows);

  std::array<int, kRows + 2 * Radius> rows;
#pragma unroll
  for (int i = -Radius; i < kRows + Radius; ++i) {
    rows[Radius + i] = i >= 0 && i < kRows ? top + i : source_row(pass, top + i);
  }
  const Margin<Radius> left(pass, x - Radius, kWordBytes - Radius);
  const Margin<Radius> right(pass, x + S::kPixels, 0);
  const ColumnOf column(pass.source, x);
  const ColumnOf target(pass.target, x);

  // Sums of all the rows so far, of which each window's is a difference.
  std::array<Words<S::kPixels>, kRows + kSide> totals{};
#pragma unroll
  for (int i = 0; i < kRows + 2 * Radius; ++i) {
    const Words<2> own = load_words<S::kWords, kWidestAccess<S::kWords>>(column.at(rows[i]));
    const Words<4> words{left.read(rows[i]), own[0], own[1], right.read(rows[i])};
    Words<S::kPixels> means;
#pragma unroll
    for (int pixel = 0; pixel < S::kPixels; ++pixel) {
      const int begin = kWordBytes + pixel - Radius;
      totals[i + 1][pixel] = add_bytes(totals[i][pixel], words, begin, begin + kSide);
      const Word sum = totals[i + 1][pixel] - totals[max(i + 1 - kSide, 0)][pixel];
      means[pixel] = sum * kToTopByte + (1 << 23);
    }
    const auto top_bytes = [&](int first) {
      return __byte_perm(__byte_perm(means[first], means[first + 1], 0x73),
                         __byte_perm(means[first + 2], means[first + 3], 0x73), 0x5410);
    };
    if (i < 2 * Radius) continue;
    store_words<2, sizeof(uint2)>(target.at(top + i - 2 * Radius), {top_bytes(0), top_bytes(4)});
  }
}

}  // namespace

template <>
void launch(const Box& op, const Launch& with) {
  const Pass& pass = with.pass;
  const auto [radius, radius_y] = op.window;
  if (op.window.is_3x3() && pass.border != Border::inside) {
    with_layout(pass.format, [&]<typename L>(L) { launch_stencil<L>(Box3x3{}, with); });
  } else if (radius == radius_y && (radius == 2 || radius == 3) && pass.format.pixel_bytes() == 1 &&
             is_regular<Bytes>(pass)) {
    launch_kernel(radius == 2 ? small_box_kernel<2> : small_box_kernel<3>,
                  SmallForm::grid(pass.format), with);
  } else if (!try_banded_box(op.window, std::nullopt, with)) {
    launch_running_box(op.window, with);
  }
}

}  // namespace cufilters::cuda
