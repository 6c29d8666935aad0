// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstddef>

#include "core/frame/integers.h"
#include "cpu/runtime/scratch.h"
#include "cpu/runtime/tile.h"

namespace cufilters::cpu {

/// Rows from the top down.
template <typename T>
using Rows = const T* const*;

/// A row that is aligned at index 0, and runs from -margin to a block past length + margin.
template <typename T>
T* take_row(Scratch& scratch, int length, int margin = 0) {
  const int lead = round_up(margin, kBlock);
  return scratch.take<T>(lead + length + margin + kBlock) + lead;
}

/// The latest `count` rows, each laid out as take_row's.
template <typename T>
class RowRing {
 public:
  RowRing(Scratch& scratch, int count, int length, int margin = 0)
      : count_(count),
        // An odd number of blocks spreads a column over the sets of the cache.
        pitch_(((ceil_div(margin, kBlock) + ceil_div(length + margin, kBlock) + 1) | 1) * kBlock),
        storage_(scratch.take<T>(count * pitch_) + round_up(margin, kBlock)),
        rows_(scratch.take<const T*>(2 * count)) {
    for (int row = 0; row < count; ++row) push();
  }

  /// Drops the oldest row, and returns a new one for the caller to fill.
  T* push() {
    T* row = storage_ + oldest_ * pitch_;
    push_borrowed(row);
    return row;
  }

  /// Drops the oldest row for one that lies elsewhere.
  void push_borrowed(const T* row) {
    rows_[oldest_] = rows_[oldest_ + count_] = row;
    if (++oldest_ == count_) oldest_ = 0;
  }

  Rows<T> rows() const { return rows_ + oldest_; }

 private:
  int count_;
  std::size_t pitch_;
  T* storage_;
  const T** rows_;  // listed twice, so that any `count_` in turn lie side by side
  int oldest_ = 0;
};

}  // namespace cufilters::cpu
