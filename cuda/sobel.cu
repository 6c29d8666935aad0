// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/gradient.cuh"
#include "cuda/kernels.h"
#include "cuda/stencil.cuh"

namespace cufilters::cuda {
namespace {

/// `Plain` is the unscaled magnitude of 8-bit samples.
template <bool Plain>
struct SobelFilter {
  template <typename S>
  using Digest = std::array<RowGradient, S::kPixels>;

  Sobel op;

  template <typename S>
  __device__ float luma(const S& strip, int pixel) const {
    if (S::kChannels == 1) return strip.real(pixel);
    Word sum = 1 << (Sobel::kLumaBits - 1);
#pragma unroll
    for (int channel = 0; channel < S::kChannels; ++channel) {
      sum += op.luma_weights[channel] * strip.sample(pixel * S::kChannels + channel);
    }
    return static_cast<float>(sum >> Sobel::kLumaBits);
  }

  template <typename S>
  __device__ Digest<S> digest(const S& strip) const {
    Digest<S> row;
#pragma unroll
    for (int x = 0; x < S::kPixels; ++x) {
      row[x] = row_gradient(luma(strip, x - 1), luma(strip, x), luma(strip, x + 1));
    }
    return row;
  }

  template <typename Sample>
  __device__ Word level(float2 g) const {
    const auto range = static_cast<float>(op.range);
    const auto black = static_cast<float>(op.black);
    if constexpr (Plain) {
      // Below 256 an integer's root is at least 1/2048 from a tie, far more than this is off.
      float root;
      asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(squared_length<Sample>(g)));
      return __float_as_uint(fminf(root, range) + (kIntegerFloat + black));
    } else {
      const float v =
          exact_root(squared_length<Sample>({g.x * op.keep_x, g.y * op.keep_y})) * op.scale;
      const float step = v >= op.cutoff ? range : 0;
      return floor_bits(op.binary ? step : fminf(v + 0.5F, range), black);
    }
  }

  template <typename S>
  __device__ auto combine(const Digest<S>& a, const Digest<S>& b, const Digest<S>& c, int,
                          int) const {
    Words<S::kSamples> levels;
#pragma unroll
    for (int x = 0; x < S::kPixels; ++x) {
      const Word gray = level<typename S::Sample>(gradient(a[x], b[x], c[x]));
#pragma unroll
      for (int i = 0; i < S::kChannels; ++i) levels[x * S::kChannels + i] = gray;
    }
    return S::pack(levels);
  }
};

}  // namespace

void launch(const Sobel& op, const Launch& with) {
  const bool plain = op.keep_x == 1 && op.keep_y == 1 && op.scale == 1 && !op.binary;
  with_luma_layout(with.pass.format, [&]<typename L>(L) {
    if constexpr (L::kSampleBytes == 1) {
      if (plain) return launch_stencil<L>(SobelFilter<true>{op}, with);
    }
    launch_stencil<L>(SobelFilter<false>{op}, with);
  });
}

}  // namespace cufilters::cuda
