// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "cpu/runtime/tile.h"

namespace cufilters::cpu {

enum class Prefetching { by_rows, by_lookahead };

/// Takes a tile's results as plain values. Row tails, the alignment, the position of a value in
/// its sample and the channels that are only copied end here.
template <typename Sample>
class RowWriter {
 public:
  explicit RowWriter(const Tile& tile, Prefetching prefetching = Prefetching::by_rows);

  /// make_row(Sample*) writes the tile's part of row y, and may run on to padded_samples().
  template <typename MakeRow>
  void write(int y, MakeRow make_row) {
    make_row(open(y));
    if (!in_place_) store(y);
  }

 private:
  Sample* open(int y) const;
  void store(int y) const;

  const Tile& tile_;
  Prefetching prefetching_;
  bool copies_channels_;
  bool in_place_;
  Sample* results_;
  Sample* copied_bits_;
};

}  // namespace cufilters::cpu
