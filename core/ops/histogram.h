// SPDX-License-Identifier: LGPL-2.1-or-later
// What the ops that take a statistic of a whole plane have in common.
#pragma once

#include <array>
#include <cstdint>

#include "core/frame/format.h"

namespace cufilters {

constexpr int kBucketBits = 8;
constexpr int kBuckets = 1 << kBucketBits;

/// Of some samples.
struct Moments {
  std::uint32_t count;
  std::uint64_t sum;

  constexpr Moments operator+(Moments other) const {
    return {count + other.count, sum + other.sum};
  }
  constexpr Moments operator-(Moments other) const {
    return {count - other.count, sum - other.sum};
  }
  constexpr double mean() const { return static_cast<double>(sum) / count; }
};

/// Such an op's last output, a sum. A back end may count in it, by the samples' top bits.
struct Tally {
  std::array<std::uint32_t, kBuckets> counts;
  std::array<unsigned long long, kBuckets> low_sums;  // of the other bits
};

template <typename Struct>
constexpr PlaneFormat table_for() {
  return table_format(sizeof(Struct) / sizeof(std::uint32_t));
}

}  // namespace cufilters
