// SPDX-License-Identifier: LGPL-2.1-or-later
// The eight columns of a window or a block, shared among neighbouring threads. Rows are loaded as
// words of two samples, and one instruction weighs both.
#pragma once

#include "cuda/ops/motion/own_columns.cuh"
#include "cuda/ops/motion/paired_samples.cuh"

namespace cufilters::cuda {

struct Columns {
  static constexpr int kCount = 8;
  static constexpr int kThreads = kCount / kOwnColumns;
  using Ints = OwnColumns<int>;
  using Floats = OwnColumns<float>;

  static CUFILTERS_PORTABLE int rank() { return threadIdx.x % kThreads; }
  static CUFILTERS_PORTABLE Ints places() {
    return each_column([](int x) { return first_own() + x; });
  }

  /// Adds the columns that are 4 apart, then 2, then 1. The whole warp must call it.
  template <typename Value>
  static CUFILTERS_PORTABLE Value total(OwnColumns<Value> values) {
#pragma unroll
    for (int away = kCount / 2; away > 0; away /= 2) {
#pragma unroll
      for (int x = 0; x < min(away, kOwnColumns); ++x) {
        values[x] += away < kOwnColumns
                         ? values[x + away]
                         : __shfl_xor_sync(kWholeWarp, values[x], away / kOwnColumns);
      }
    }
    return values[0];
  }

  static CUFILTERS_PORTABLE Ints add_distance(Ints sum, Ints first, Ints second) {
    return each_column([&](int x) -> int { return __sad(first[x], second[x], sum[x]); });
  }

  template <int Rows>
  static CUFILTERS_PORTABLE std::array<Ints, Rows> read(const WorkingPlane& plane, int left,
                                                        int top) {
    const PairedSamples<Rows, kOwnColumns> samples(plane, left + first_own(), top);
    std::array<Ints, Rows> rows;
#pragma unroll
    for (int y = 0; y < Rows; ++y)
      rows[y] = each_column([&](int x) { return samples.sample(x, y); });
    return rows;
  }

  /// Calls take(y, right less left, lower less upper), of each sample's neighbours.
  template <int Rows, typename Take>
  static CUFILTERS_PORTABLE void differentiate(const WorkingPlane& plane, int left, int top,
                                               Take take) {
    const PairedSamples<Rows + 2, kOwnColumns + 2> samples(plane, left + first_own() - 1, top - 1);
    const auto from = [&](int right, int y) {
      return each_column([&](int x) { return samples.raised(x + right, y); });
    };
#pragma unroll
    for (int y = 0; y < Rows; ++y) {
      take(y, from(2, y + 1) - from(0, y + 1), from(1, y + 2) - from(1, y));
    }
  }

  /// Calls take(y, each sample's weighted sum with those to its right and below it). Along each
  /// axis, the weights add up to `Unit`.
  template <int Rows, int Unit, typename Take>
  static CUFILTERS_PORTABLE void interpolate(const WorkingPlane& plane, int left, int top,
                                             int right, int down, Take take) {
    const PairedSamples<Rows + 1, kOwnColumns + 1> samples(plane, left + first_own(), top);
    static_assert(Unit <= INT8_MAX);
    const Word weights = (Unit - right) + (right << 8);
    const auto along = [&](int y) {
      return each_column([&](int x) { return weigh(samples.pair(x, y), weights, 0); });
    };
#pragma unroll
    for (int y = 0; y < Rows; ++y) take(y, along(y) * (Unit - down) + along(y + 1) * down);
  }

  /// Each column's weighted sum of itself and the five to its right.
  template <int Rows>
  static CUFILTERS_PORTABLE std::array<Ints, Rows> filtered(
      const WorkingPlane& plane, int left, int top, const std::array<std::int8_t, 6>& taps) {
    const PairedSamples<Rows, kOwnColumns + 5> samples(plane, left + first_own(), top);
    std::array<Ints, Rows> sums{};
#pragma unroll
    for (int tap = 0; tap < 6; tap += 2) {
      const Word two_taps = __byte_perm(taps[tap], taps[tap + 1], 0x40);
#pragma unroll
      for (int y = 0; y < Rows; ++y) {
        sums[y] = each_column(
            [&](int x) { return weigh(samples.pair(x + tap, y), two_taps, sums[y][x]); });
      }
    }
    return sums;
  }

  /// Leaves out what lies beyond the plane, but for the rest of a thread's last word.
  static CUFILTERS_PORTABLE void write(const std::array<Ints, kCount>& rows,
                                       const PlaneOf<std::uint16_t>& plane, int left, int top) {
    constexpr int kWords = kOwnColumns / 2;
    const int x = left + first_own();
    if (x < 0 || x >= plane.width) return;
#pragma unroll
    for (int y = 0; y < kCount; ++y) {
      if (top + y < 0 || top + y >= plane.height) continue;
      Words<kWords> words;
#pragma unroll
      for (int i = 0; i < kWords; ++i) words[i] = rows[y][2 * i] | rows[y][2 * i + 1] << 16;
      store_words<kWords, sizeof(words)>(reinterpret_cast<std::uint8_t*>(&plane.at(x, top + y)),
                                         words);
    }
  }

 private:
  static CUFILTERS_PORTABLE int first_own() {
    return rank() * kOwnColumns;
  }

  /// Adds a pair's products with the two lowest bytes of `weights`, which are signed.
  static CUFILTERS_PORTABLE int weigh(Word pair, Word weights, int sum) {
    asm("dp2a.lo.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(pair), "r"(weights));
    return sum;
  }
};

}  // namespace cufilters::cuda
