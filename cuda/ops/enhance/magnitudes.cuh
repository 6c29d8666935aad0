// SPDX-License-Identifier: LGPL-2.1-or-later
// The first step of EdgeMap, for a thread's patch.
#pragma once

#include <cuda_fp16.h>

#include <array>

#include "cuda/tiles/bits.cuh"
#include "cuda/tiles/gradient.cuh"
#include "cuda/tiles/patch.cuh"
#include "cuda/tiles/tuning.h"

namespace cufilters::cuda::edge_map {

constexpr int kColumns = 4;  // of a thread

/// The planes that an edge map is made from, all of one layout.
template <typename PixelLayout, int Planes>
struct EdgeSources : PixelLayout {
  static constexpr int kPlanes = Planes;
  static constexpr bool kInHalves = PixelLayout::kPixelBytes == 1;
  /// Magnitudes come out this many times too small, which changes no rounding.
  static constexpr float kUnit = kInHalves ? 0x1p24F : 1;
  static constexpr EdgeMapTuning kTuning = edge_map_tuning(Planes * PixelLayout::kChannels);

  std::array<KernelPass, Planes - 1> later_planes;
};

template <typename L>
constexpr int kRows = L::kTuning.rows;
template <typename L>
constexpr int kWarps = L::kTuning.warps;

struct alignas(16) EdgeRow {
  float values[kColumns];
};
template <typename L>
using Edges = std::array<EdgeRow, kRows<L>>;

template <typename Sample>
__device__ float magnitude_of(float2 g) {
  return exact_root(squared_length<Sample>(g));
}

/// For a plane of single bytes. Read as halves they are subnormal, and so are their gradients,
/// which makes those exact. A register holds columns i and i + 2.
template <typename L>
__device__ Edges<L> byte_magnitudes(const Patch<L, kColumns, kRows<L>>& patch) {
  const __half2 two = __float2half2_rn(2);
  Edges<L> edges;
#pragma unroll
  for (int i = 0; i < 2; ++i) {
    std::array<__half2, kRows<L> + 2> differences;
    std::array<__half2, kRows<L> + 2> smoothed;
#pragma unroll
    for (int row = 0; row < kRows<L> + 2; ++row) {
      const auto pair = [&](int first) {
        const Word own = patch[row].words[0];
        const Word beside = first < 0 ? patch[row].left : (first == 2 ? patch[row].right : 0);
        // From first = -1 on. Byte 5 is a zero.
        constexpr Word kSelectors[] = {0x5154, 0x5250, 0x5351, 0x5452};
        return same_bits<__half2>(__byte_perm(own, beside, kSelectors[first + 1]));
      };
      differences[row] = __hsub2(pair(i + 1), pair(i - 1));
      smoothed[row] = __hfma2(two, pair(i), __hadd2(pair(i - 1), pair(i + 1)));
    }
#pragma unroll
    for (int row = 0; row < kRows<L>; ++row) {
      const float2 x = __half22float2(
          __hfma2(two, differences[row + 1], __hadd2(differences[row], differences[row + 2])));
      const float2 y = __half22float2(__hsub2(smoothed[row + 2], smoothed[row]));
      edges[row].values[i] = magnitude_of<std::uint8_t>({x.x, y.x});
      edges[row].values[i + 2] = magnitude_of<std::uint8_t>({x.y, y.y});
    }
  }
  return edges;
}

template <typename L>
__device__ Edges<L> float_magnitudes(const KernelPass& pass,
                                     const Patch<L, kColumns, kRows<L>>& patch) {
  Edges<L> edges;
#pragma unroll
  for (int i = 0; i < kColumns * L::kChannels; ++i) {
    const auto share_of = [&](int row) {
      return row_gradient(patch[row].real(i - L::kChannels), patch[row].real(i),
                          patch[row].real(i + L::kChannels));
    };
    const int channel = i % L::kChannels;
    const bool counts = L::kChannels != 4 || has_channel(pass.channels, channel);
#pragma unroll
    for (int row = 0; row < kRows<L>; ++row) {
      const float2 g = gradient(share_of(row), share_of(row + 1), share_of(row + 2));
      const float magnitude = counts ? magnitude_of<typename L::Sample>(g) : 0;
      float& edge = edges[row].values[i / L::kChannels];
      edge = channel == 0 ? magnitude : edge + magnitude;
    }
  }
  return edges;
}

template <typename L>
__device__ Edges<L> gradient_magnitudes(const KernelPass& pass, int x, int y) {
  const auto patch = load_patch<L, kColumns, kRows<L>>(pass, x, y);
  if constexpr (L::kInHalves) {
    return byte_magnitudes<L>(patch);
  } else {
    return float_magnitudes<L>(pass, patch);
  }
}

template <typename L>
__device__ Edges<L> sum_of_magnitudes(const KernelPass& first, const L& sources, int x, int y) {
  if constexpr (L::kPlanes == 1) {
    return gradient_magnitudes<L>(first, x, y);
  } else {
    Edges<L> sums{};
#pragma unroll 1
    for (int plane = 0; plane < L::kPlanes; ++plane) {
      const Edges<L> edges =
          gradient_magnitudes<L>(plane == 0 ? first : sources.later_planes[plane - 1], x, y);
#pragma unroll
      for (int i = 0; i < kRows<L> * kColumns; ++i) {
        sums[i / kColumns].values[i % kColumns] += edges[i / kColumns].values[i % kColumns];
      }
    }
    return sums;
  }
}

}  // namespace cufilters::cuda::edge_map
