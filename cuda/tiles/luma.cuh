// SPDX-License-Identifier: LGPL-2.1-or-later
// For stencil filters that read luma and write gray.
#pragma once

#include "core/ops.h"
#include "cuda/tiles/strip.cuh"

namespace cufilters::cuda {

template <typename S>
__device__ Word luma_of(const S& strip, int pixel, const LumaWeights& weights) {
  const auto pair_from = [&](int i) -> Word { return weights[i] | weights[i + 1] << 16; };
  const Word samples = strip.pixel(pixel);
  const Word sum =
      __dp2a_hi(pair_from(2), samples, __dp2a_lo(pair_from(0), samples, 1U << (kLumaBits - 1)));
  return sum >> kLumaBits;
}

template <typename S>
__device__ float real_luma(const S& strip, int pixel, const LumaWeights& weights) {
  if (S::kChannels == 1) return strip.real(pixel);
  return static_cast<float>(luma_of(strip, pixel, weights));
}

/// A strip with `level_at(pixel)` in every channel.
template <typename S, typename LevelAt>
__device__ Words<S::kWords> gray_pixels(LevelAt level_at) {
  Words<S::kSamples> levels;
#pragma unroll
  for (int pixel = 0; pixel < S::kPixels; ++pixel) {
    const Word level = level_at(pixel);
#pragma unroll
    for (int i = 0; i < S::kChannels; ++i) levels[pixel * S::kChannels + i] = level;
  }
  return S::pack(levels);
}

}  // namespace cufilters::cuda
