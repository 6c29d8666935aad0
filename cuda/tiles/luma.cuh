// SPDX-License-Identifier: LGPL-2.1-or-later
// For filters that read luma and draw in gray.
#pragma once

#include "core/ops/luma.h"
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

/// The level less black, before its floor is taken.
inline __device__ float above_black(const Drawing& drawing, float strength) {
  const auto range = static_cast<float>(drawing.range);
  const float v = strength * drawing.scale;
  const float step = v >= drawing.cutoff ? range : 0;
  return drawing.binary ? step : fminf(v + 0.5F, range);
}

/// The level, in the low bits.
inline __device__ Word draw(const Drawing& drawing, float strength) {
  return floor_bits(above_black(drawing, strength), static_cast<float>(drawing.black));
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
