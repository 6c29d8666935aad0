// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>

#include "core/ops/histogram.h"
#include "cpu/rows/row_ring.h"
#include "cpu/rows/sample_run.h"
#include "cpu/runtime/driver.h"

namespace cufilters::cpu {

/// Neighbouring samples count in different tables, so that equal ones do not wait for each other.
class ByteCounts {
 public:
  void add(const std::uint8_t* samples, int count);
  std::uint32_t of(int value) const;

 private:
  static constexpr int kTables = 8;
  // A little more than a power of two apart, or a load would seem to depend on another's store.
  std::array<std::array<std::uint32_t, kBuckets + 16>, kTables> tables_{};
};

/// How many samples of a plane of one channel have each value. Where `weights` is not null, only
/// those count whose 16-bit weight is not 0. The result lies in the pass's scratch.
std::span<const std::uint32_t> count_values(const Input& plane, const Input* weights,
                                            Driver& driver);

/// The rows of a plane that one thread counts.
struct Band {
  const Input& plane;
  int top;
  int bottom;
  Scratch& scratch;

  template <typename Value, typename Visit>
  void for_each_row(Visit visit) const {
    const int width = plane.format.width;
    auto* spare = take_row<Value>(scratch, width);
    for (int y = top; y < bottom; ++y) {
      visit(values_of({plane, y, 0, round_up(width, kBlock)}, spare), y);
    }
  }
};

/// The same, for another way to add a band to counts that start as zeros.
using CountBand = std::function<void(const Band&, std::uint32_t* counts)>;
std::span<const std::uint32_t> count_in_bands(const Input& plane, Driver& driver,
                                              const CountBand& count);

}  // namespace cufilters::cpu
