// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/kernels.h"
#include "cuda/stencil.cuh"
#include "cuda/wide_window.cuh"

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

struct AnyBox {
  using Column = Word;
  using Total = std::uint64_t;

  Window window;

  __device__ Column add_rows(Column sum, int, Word samples) const { return sum + samples; }
  __device__ Total add_columns(Total total, int, Column columns) const { return total + columns; }

  __device__ Word result(Total total, const Pass& pass, int index, int y) const {
    const int x = pass.border == Border::inside ? index / pass.format.channels : 0;
    const Total count = pass.counted_span(x, window.radius_x, pass.format.width) *
                        pass.counted_span(y, window.radius_y, pass.format.height);
    return (total + count / 2) / count;
  }
};

}  // namespace

void launch(const Box& op, const Launch& with) {
  if (op.window.is_3x3() && with.pass.border != Border::inside) {
    with_layout(with.pass.format, [&]<typename L>(L) { launch_stencil<L>(Box3x3{}, with); });
  } else {
    launch_wide_window(AnyBox{op.window}, op.window, with);
  }
}

}  // namespace cufilters::cuda
