// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <cstdint>

#include "cpu/rows/row_ring.h"
#include "cpu/runtime/tile.h"

namespace cufilters::cpu {

/// The samples of a row from `begin`, a multiple of kBlock, to `end`. The margins around them and
/// the rest of their last block can be read.
template <typename Sample>
struct RowPart {
  const Sample* row;
  int begin;
  int end;
};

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

  /// The same in three parts, in no set order. Only those near the plane's edges need be copied.
  /// It leaves rows() with no meaning.
  std::array<RowPart<Sample>, 3> read_in_parts(int y);

  /// The last `kept_rows` that were read.
  Rows<Sample> rows() const { return ring_.rows(); }

 private:
  /// Pixels beside the plane that show evenly spaced columns.
  struct BorderRun {
    int x;  // counted from the tile's left edge
    int length;
    int column;  // the source_index of the first
    int step;
  };

  void add_border_runs(int begin, int end);
  void fill_row(Sample* row) const;
  void copy_inside(const std::uint8_t* source, int begin, int end, Sample* row) const;
  void copy_border(const std::uint8_t* source, Sample* row) const;

  const Tile& tile_;
  SourcePlane source_;
  int margin_;
  int inside_begin_;  // the pixels that lie in the plane, counted from the tile's left edge
  int inside_end_;
  int in_place_begin_;  // the blocks of pixels that can be used where they lie, with their margins
  int in_place_end_;
  BorderRun* border_runs_;  // the others
  int border_run_count_ = 0;
  std::array<Sample, kMaxChannels> outside_{};         // as values
  std::array<Sample, kMaxChannels> stored_outside_{};  // as the plane would hold them
  RowRing<Sample> ring_;
};

}  // namespace cufilters::cpu
