// SPDX-License-Identifier: LGPL-2.1-or-later
// The fused weighted sums of core/ops/weights.h. A thread keeps 16 of them in registers, and takes
// four weights at a time, so that each load serves many multiplications. Weights are padded with
// zeros, which change no sum.
#pragma once

#include <array>
#include <bit>
#include <numeric>
#include <span>

#include "core/ops/weights.h"
#include "cuda/tiles/column_group.cuh"
#include "cuda/tiles/sample_run.cuh"

namespace cufilters::cuda {

constexpr int kQuad = kColumnGroup;

struct alignas(16) Quad : Floats<kQuad> {};

template <std::size_t Count>
__device__ void add_to(Floats<Count>& sums, const Floats<Count>& more) {
#pragma unroll
  for (std::size_t i = 0; i < Count; ++i) sums[i] += more[i];
}

/// One of the separable kernels that an op adds up. They all have the same window.
struct Term {
  std::span<const float> x;
  std::span<const float> y;

  Window window() const { return {static_cast<int>(x.size()) / 2, static_cast<int>(y.size()) / 2}; }
};

template <std::size_t Count>
using Terms = std::array<Term, Count>;

/// The shape of padded weights that run along a row of interleaved samples.
struct RowWeights {
  RowWeights(int radius, int channels)
      : lead(round_up(radius, kQuad / std::gcd(kQuad, channels)) - radius),
        quads(ceil_div(lead + 2 * radius + 1, kQuad)),
        reach((lead + radius) * channels),
        overhang(quads * kQuad * channels) {}

  int lead;  // zeros before the first weight, so that `reach` is whole quads
  int quads;
  int reach;     // samples that the sum starts left of its result
  int overhang;  // samples that a stretch of sums reads beyond its own length
};

inline void append_padded(Coefficients& words, std::span<const float> weights, int lead,
                          int quads) {
  const std::size_t end = words.size() + quads * kQuad;
  words.resize(words.size() + lead);
  for (const float weight : weights) words.push_back(std::bit_cast<Word>(weight));
  words.resize(end);
}

template <typename Sample>
__device__ Quad centred_quad(const KernelPass& pass, const Run<Sample, kQuad>& run) {
  return {centred<Sample, kQuad>(pass, run)};
}

/// Adds weighted samples to a run of sums. The first meets sample `Skip` of `row`, which lies in
/// shared memory.
template <int Channels, int Skip = 0, std::size_t Count, std::size_t Taps>
__device__ void add_along_row(Floats<Count>& sums, const Floats<Taps>& weights, const Quad* row) {
  std::array<Quad, ceil_div(Skip + Count + (Taps - 1) * Channels, kQuad)> window;
#pragma unroll
  for (std::size_t i = 0; i < window.size(); ++i) window[i] = row[i];
#pragma unroll
  for (std::size_t tap = 0; tap < Taps; ++tap) {
#pragma unroll
    for (std::size_t x = 0; x < Count; ++x) {
      const int at = Skip + tap * Channels + x;
      sums[x] = fmaf(weights[tap], window[at / kQuad][at % kQuad], sums[x]);
    }
  }
}

/// Spreads threads over runs of `Quads` quads in `Quads` rows. Shared memory serves a quad to each
/// of eight lanes at once, and with an odd pitch these then lie in different banks.
template <int Quads>
struct RunPlace {
  static constexpr int kLanes = 8;
  static constexpr int kAbreast = kLanes / Quads;

  __device__ explicit RunPlace(unsigned thread)
      : quad((thread / kLanes * kAbreast + thread % kAbreast) * Quads),
        row(thread % kLanes / kAbreast) {}

  int quad;
  int row;
};

constexpr int kLongRun = kQuad * kQuad;  // a thread's samples, all in one row

/// For RowWeights of any length. `row` lies in shared memory.
template <int Channels>
__device__ Floats<kLongRun> sum_long_run(const Quad* row, const Quad* __restrict__ weights,
                                         int quads) {
  Floats<kLongRun> sums{};
  // Two quads of weights at a time share most of their samples.
#pragma unroll 1
  for (; quads >= 2; quads -= 2, weights += 2, row += 2 * Channels) {
    add_along_row<Channels>(sums, Quad(weights[0]), row);
    add_along_row<Channels>(sums, Quad(weights[1]), row + Channels);
  }
  if (quads == 1) add_along_row<Channels>(sums, Quad(weights[0]), row);
  return sums;
}

/// The last step of Separable and Convolve.
struct AddOffsets {
  static constexpr bool kReadsOriginals = false;

  Offsets offsets;

  /// The run starts at sample `first` of its row, which is a multiple of 4.
  template <typename L, std::size_t Count>
  __device__ Floats<Count> levels(const KernelPass&, unsigned first, Floats<Count> sums,
                                  const Run<typename L::Sample, Count>&) const {
    const unsigned first_channel = L::kChannels == 3 ? first % 3 : 0;
#pragma unroll
    for (std::size_t i = 0; i < Count; ++i) {
      sums[i] += offsets[(first_channel + i % L::kChannels) % L::kChannels];
    }
    return sums;
  }
};

}  // namespace cufilters::cuda
