// SPDX-License-Identifier: LGPL-2.1-or-later
// For separable.cuh: a block's share of the plane, and its sums down the columns. These are taken
// in bands of four rows, which share each sample's load and conversion.
#pragma once

#include <algorithm>
#include <array>

#include "cuda/tiles/bits.cuh"
#include "cuda/tiles/tuning.h"
#include "cuda/tiles/weighted_sums.cuh"

namespace cufilters::cuda::wide {

constexpr int kThreads = kSeparableTuning.threads;
constexpr int kColumns = kSeparableTuning.columns;

constexpr int most_bands(int terms) {
  return kSeparableTuning.bands / terms;
}

struct Shape {
  Shape(Window window, const PlaneFormat& format, int terms)
      : along_rows(window.radius_x, format.channels),
        radius_y(window.radius_y),
        quads_y(ceil_div(2 * radius_y + kQuad, kQuad)),
        // The longer the kernel, the longer the stretch that shares its overhang.
        columns(std::min(round_up(3 * along_rows.overhang, kStretch), 3 * kStretch)),
        length((columns - along_rows.overhang) & -(2 * kLongRun)),
        bands(std::clamp(kUsualSharedBytes / (terms * kQuad * columns * int{sizeof(float)}), 1,
                         most_bands(terms))),
        value_bits(format.max_value() << format.shift),
        scale(1.0F / static_cast<float>(1 << format.shift)),
        origin(kIntegerFloat * scale + static_cast<float>(format.mid_value())) {
    // Bands share their loads, but a small plane needs the blocks more.
    constexpr int kEnoughBlocks = 256;
    while (bands > 1 && blocks(format).x * blocks(format).y < kEnoughBlocks) --bands;
  }

  dim3 blocks(const PlaneFormat& format) const {
    return dim3(ceil_div(format.row_samples(), length), ceil_div(format.height, rows()));
  }
  constexpr int rows() const { return bands * kQuad; }
  constexpr int steps() const { return quads_y + bands - 1; }
  /// With the zeros around them.
  constexpr int weight_quads(int terms) const {
    return terms * (along_rows.quads + most_bands(terms) + quads_y) + most_bands(terms);
  }
  /// In quads, and odd for RunPlace.
  constexpr int pitch() const { return columns / kQuad + 1; }

  static constexpr int kStretch = 512;
  static_assert(kStretch % (kThreads * kColumns) == 0);

  RowWeights along_rows;
  int radius_y;
  int quads_y;  // with the zeros that a band's last row needs
  int columns;  // whose sums a block holds
  int length;   // of its results, in samples
  int bands;
  // From a stored sample to its centred value.
  Word value_bits;
  float scale;
  float origin;
};

/// The weights along the rows, and then those down the columns, between quads of zeros.
template <std::size_t Count>
Coefficients coefficients(const Terms<Count>& terms, const Shape& shape) {
  constexpr int kZeros = most_bands(Count);
  Coefficients words;
  for (const Term& term : terms) {
    append_padded(words, term.x, shape.along_rows.lead, shape.along_rows.quads);
  }
  for (const Term& term : terms)
    append_padded(words, term.y, kZeros * kQuad, kZeros + shape.quads_y);
  append_padded(words, {}, 0, kZeros);
  return words;
}

/// Four rows of a thread's columns.
template <typename Value>
using Band = std::array<std::array<Value, kColumns>, kQuad>;

struct alignas(16) RowStarts : std::array<const std::uint8_t*, kQuad> {};

/// A thread's columns, which lie a warp apart. Taken sample by sample, no border or alignment
/// holds a warp up.
template <typename L>
class Columns {
 public:
  using Sample = typename L::Sample;

  __device__ Columns(const KernelPass& pass, int first) : pass_(pass) {
#pragma unroll
    for (int i = 0; i < kColumns; ++i) {
      const int channel = floor_mod(first + i * kWarpSize, L::kChannels);
      const int column = source_column(pass, (first + i * kWarpSize - channel) / L::kChannels);
      offsets_[i] = (max(column, 0) * L::kChannels + channel) * sizeof(Sample);
      missing_[i] = column == kNoSample;
      outside_[i] = to_stored<Sample>(pass, pass.outside[channel]);
    }
  }

  __device__ Band<Word> load(const RowStarts rows) const {
    Band<Word> stored;
#pragma unroll
    for (int i = 0; i < kQuad * kColumns; ++i) {
      stored[i / kColumns][i % kColumns] =
          __ldg(reinterpret_cast<const Sample*>(rows[i / kColumns] + offsets_[i % kColumns]));
    }
    return stored;
  }

  /// For a border that repeats no samples. `stored` is what load() gave for the rows from `top` on.
  __device__ void fill_outside(Band<Word>& stored, int top) const {
#pragma unroll
    for (int y = 0; y < kQuad; ++y) {
      const bool row_is_missing = static_cast<unsigned>(top + y) >= pass_.format.height;
#pragma unroll
      for (int x = 0; x < kColumns; ++x) {
        if (row_is_missing || missing_[x]) stored[y][x] = outside_[x];
      }
    }
  }

 private:
  const KernelPass& pass_;
  std::array<unsigned, kColumns> offsets_;
  std::array<bool, kColumns> missing_;
  Words<kColumns> outside_;
};

/// The values less mid_value().
inline __device__ Band<float> centred(const Band<Word>& stored, const Shape& shape) {
  Band<float> values;
#pragma unroll
  for (int y = 0; y < kQuad; ++y) {
#pragma unroll
    for (int x = 0; x < kColumns; ++x) {
      const Word bits = choose_bits(shape.value_bits, stored[y][x], kIntegerFloatBits);
      values[y][x] = fmaf(__uint_as_float(bits), shape.scale, -shape.origin);
    }
  }
  return values;
}

/// The first row of samples meets the second quad of `weights` in the first row of sums.
inline __device__ void add_rows(Band<float>& sums, const Band<float>& samples,
                                const Quad* weights) {
#pragma unroll
  for (int from = 0; from < kQuad; ++from) {
#pragma unroll
    for (int to = 0; to < kQuad; ++to) {
      const int tap = kQuad + from - to;
#pragma unroll
      for (int x = 0; x < kColumns; ++x)
        sums[to][x] = fmaf(weights[tap / kQuad][tap % kQuad], samples[from][x], sums[to][x]);
    }
  }
}

/// `first` is the thread's first sample of a row, and `results` its place in shared memory. `top`
/// is the row that `rows` starts with.
template <int Terms, typename L>
__device__ void sum_columns(const KernelPass& pass, int first, const RowStarts* rows, int top,
                            const Shape& shape, const Quad* weights, float* results) {
  constexpr int kBands = most_bands(Terms);
  std::array<std::array<Band<float>, kBands>, Terms> sums{};
  const Columns<L> columns(pass, first);
  Band<Word> stored = columns.load(rows[0]);
  const auto take_step = [&](int step, unsigned active) {
    const Band<float> samples = centred(stored, shape);
    stored = columns.load(rows[step + 1]);
    // The lowest band meets the earliest weights.
    std::array<std::array<Quad, kBands + 1>, Terms> nearby;
#pragma unroll
    for (int term = 0; term < Terms; ++term) {
#pragma unroll
      for (int i = 0; i <= kBands; ++i)
        nearby[term][i] = weights[term * (shape.quads_y + kBands) + step + i];
    }
#pragma unroll
    for (int band = 0; band < kBands; ++band) {
      if ((active >> band & 1) == 0) continue;
#pragma unroll
      for (int term = 0; term < Terms; ++term)
        add_rows(sums[term][band], samples, &nearby[term][kBands - 1 - band]);
    }
  };
  unsigned active = 0;  // a bit for each band whose window has these rows
#pragma unroll 1
  for (int step = 0; step < shape.steps(); ++step) {
    active = (2 * active + (step < shape.quads_y ? 1 : 0)) & ((1 << shape.bands) - 1);
    if (!repeats_samples(pass.border)) {
      columns.fill_outside(stored, top + step * kQuad);
    } else if (constexpr unsigned kAll = (1 << kBands) - 1; active == kAll) {
      // Most steps of a long kernel need no test.
#pragma unroll 1
      for (; step < shape.quads_y - 1; ++step) take_step(step, kAll);
    }
    take_step(step, active);
  }
#pragma unroll
  for (int row = 0; row < kBands * kQuad; ++row) {
    if (row >= shape.rows()) break;
#pragma unroll
    for (int i = 0; i < Terms * kColumns; ++i) {
      const int term = i / kColumns;
      results[(term * shape.rows() + row) * shape.pitch() * kQuad + i % kColumns * kWarpSize] =
          sums[term][row / kQuad][row % kQuad][i % kColumns];
    }
  }
}

}  // namespace cufilters::cuda::wide
