// SPDX-License-Identifier: LGPL-2.1-or-later
// For stencil filters that read luma and write gray.
#pragma once

#include "core/ops.h"
#include "cuda/patch.cuh"

namespace cufilters::cuda {

template <typename S>
__device__ Word luma_of(const S& strip, int pixel, const LumaWeights& weights) {
  Word sum = 1 << (kLumaBits - 1);
#pragma unroll
  for (int channel = 0; channel < S::kChannels; ++channel) {
    sum += weights[channel] * strip.sample(pixel * S::kChannels + channel);
  }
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
