// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstdint>

#include "cpu/row_ring.h"
#include "cpu/tile.h"

namespace cufilters::cpu {

/// A tile's source rows as plain values, with `margin` pixels more on each side. The border, the
/// alignment and the position of a value in its sample end here.
template <typename Sample>
class RowReader {
 public:
  RowReader(const Tile& tile, int margin, int kept_rows)
      : RowReader(tile, tile.pass.source, margin, kept_rows) {}
  /// `source` has the format of the tile's pass.
  RowReader(const Tile& tile, SourcePlane source, int margin, int kept_rows);

  /// Reads row y, which may lie anywhere above or below the plane, and returns the tile's first
  /// sample in it. A block of pixels past the right margin can be read, and means nothing.
  const Sample* read(int y);

  /// The last `kept_rows` that were read.
  Rows<Sample> rows() const { return ring_.rows(); }

 private:
  template <typename Visit>
  void for_each_border_pixel(Visit visit) const;
  void fill_row(Sample* row) const;
  void copy_row(const std::uint8_t* source, Sample* row) const;

  const Tile& tile_;
  SourcePlane source_;
  int margin_;
  int inside_begin_;  // the pixels that lie in the plane, counted from the tile's left edge
  int inside_end_;
  bool in_place_;
  int* border_columns_;  // the source_index of the others, from left to right
  RowRing<Sample> ring_;
};

}  // namespace cufilters::cpu
