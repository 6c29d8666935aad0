// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/sobel.h"
#include "cuda/tiles/gradient.cuh"
#include "cuda/tiles/luma.cuh"
#include "cuda/tiles/stencil.cuh"

namespace cufilters::cuda {
namespace {

/// `Plain` is the unscaled magnitude of 8-bit samples.
template <bool Plain>
struct SobelFilter {
  template <typename S>
  using Digest = std::array<RowGradient, S::kPixels>;

  Sobel op;

  template <typename S>
  __device__ Digest<S> digest(const S& strip) const {
    const auto luma = [&](int x) { return real_luma(strip, x, op.luma_weights); };
    Digest<S> row;
#pragma unroll
    for (int x = 0; x < S::kPixels; ++x) {
      row[x] = row_gradient(luma(x - 1), luma(x), luma(x + 1));
    }
    return row;
  }

  template <typename Sample>
  __device__ Word level(float2 g) const {
    if constexpr (Plain) {
      const auto range = static_cast<float>(op.drawing.range);
      const auto black = static_cast<float>(op.drawing.black);
      // Below 256 an integer's root is at least 1/2048 from a tie, far more than this is off.
      float root;
      asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(squared_length<Sample>(g)));
      return __float_as_uint(fminf(root, range) + (kIntegerFloat + black));
    } else {
      return draw(op.drawing,
                  exact_root(squared_length<Sample>({g.x * op.keep_x, g.y * op.keep_y})));
    }
  }

  template <typename S>
  __device__ auto combine(const Digest<S>& a, const Digest<S>& b, const Digest<S>& c, int,
                          int) const {
    return gray_pixels<S>(
        [&](int x) { return level<typename S::Sample>(gradient(a[x], b[x], c[x])); });
  }
};

}  // namespace

template <>
void launch(const Sobel& op, const Launch& with) {
  with_luma_layout(with.pass.format, [&]<typename L>(L) {
    if constexpr (L::kSampleBytes == 1) {
      if (op.is_plain_magnitude()) return launch_stencil<L>(SobelFilter<true>{op}, with);
    }
    launch_stencil<L>(SobelFilter<false>{op}, with);
  });
}

}  // namespace cufilters::cuda
