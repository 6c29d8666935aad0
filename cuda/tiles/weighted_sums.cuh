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
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {

constexpr int kQuad = kColumnGroup;

struct alignas(16) Quad : Floats<kQuad> {};

/// Four rows of four samples.
using Square = std::array<Quad, kQuad>;

template <std::size_t Count>
__device__ void add_to(Floats<Count>& sums, const Floats<Count>& more) {
#pragma unroll
  for (std::size_t i = 0; i < Count; ++i) sums[i] += more[i];
}

inline __device__ void add_to(Square& sums, const Square& more) {
#pragma unroll
  for (int row = 0; row < kQuad; ++row) add_to(sums[row], more[row]);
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

/// Weights down a column are padded for the last of a square's rows.
constexpr int column_quads(int radius) {
  return ceil_div(2 * radius + kQuad, kQuad);
}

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

/// The sums down the columns, from row `top` on, for `Count` sets of weights that lie one after
/// the other.
template <int Count, typename Sample>
__device__ std::array<Square, Count> sum_columns(const KernelPass& pass,
                                                 const ColumnGroupReader<Sample>& reader, int top,
                                                 const Quad* __restrict__ weights, int quads) {
  auto rows = reader.template read_rows<kQuad>(top);
  std::array<Square, Count> sums{};
  std::array<Quad, Count> earlier{};
#pragma unroll 1
  for (int quad = 0; quad < quads; ++quad) {
    Square samples;
#pragma unroll
    for (int i = 0; i < kQuad; ++i) samples[i] = centred_quad<Sample>(pass, rows[i]);
    if (quad + 1 < quads) rows = reader.template read_rows<kQuad>(top + (quad + 1) * kQuad);
#pragma unroll
    for (int set = 0; set < Count; ++set) {
      const Quad current = weights[set * quads + quad];
#pragma unroll
      for (int from = 0; from < kQuad; ++from) {
#pragma unroll
        for (int to = 0; to < kQuad; ++to) {
          const float weight = from >= to ? current[from - to] : earlier[set][kQuad + from - to];
#pragma unroll
          for (int x = 0; x < kQuad; ++x) {
            sums[set][to][x] = fmaf(weight, samples[from][x], sums[set][to][x]);
          }
        }
      }
      earlier[set] = current;
    }
  }
  return sums;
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

/// The sums along four rows in shared memory, which start at `first` and lie `pitch` apart.
template <int Channels>
__device__ Square sum_rows(const Quad* first, int pitch, const Quad* __restrict__ weights,
                           int quads) {
  Square sums{};
  Square carried;
#pragma unroll
  for (int row = 0; row < kQuad; ++row) carried[row] = first[row * pitch];
#pragma unroll 2
  for (int quad = 0; quad < quads; ++quad, first += Channels) {
    const Quad current = weights[quad];
#pragma unroll
    for (int row = 0; row < kQuad; ++row) {
      std::array<Quad, Channels + 1> window{carried[row]};
#pragma unroll
      for (int i = 1; i <= Channels; ++i) window[i] = first[row * pitch + i];
#pragma unroll
      for (int tap = 0; tap < kQuad; ++tap) {
#pragma unroll
        for (int x = 0; x < kQuad; ++x) {
          const int at = x + tap * Channels;
          sums[row][x] = fmaf(current[tap], window[at / kQuad][at % kQuad], sums[row][x]);
        }
      }
      carried[row] = window[Channels];
    }
  }
  return sums;
}

/// Writes the square whose first sample is number `first` of row `top`. `last_step` is like
/// AddOffsets.
template <typename L, typename LastStep>
__device__ void write_square(const KernelPass& pass, int first, int top, const Square& sums,
                             const LastStep& last_step) {
  using Reader = ColumnGroupReader<typename L::Sample>;
  std::array<typename Reader::Stored, kQuad> results;
  std::array<typename Reader::Stored, kQuad> originals{};
  if (LastStep::kReadsOriginals || (L::kChannels == 4 && pass.filtered != ~0U)) {
    originals = Reader(pass, first).template read_rows<kQuad>(top);
  }
#pragma unroll
  for (int row = 0; row < kQuad; ++row) {
    const auto levels = last_step.template levels<L, kQuad>(pass, first, sums[row], originals[row]);
    results[row] = to_run<L>(pass, levels, originals[row]);
  }
  write_patch(pass, first * L::kSampleBytes, top, results);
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
