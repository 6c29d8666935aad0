// SPDX-License-Identifier: LGPL-2.1-or-later
// The loops that most ops run in. An op supplies the arithmetic of one row.
#pragma once

#include "core/ops/needs.h"
#include "cpu/rows/row_reader.h"
#include "cpu/rows/row_writer.h"
#include "cpu/runtime/driver.h"
#include "cpu/runtime/tile.h"

namespace cufilters::cpu {

/// Calls work(Sample{}, tile) for each tile of the pass.
template <typename Work>
void for_each_typed_tile(Driver& driver, const Pass& pass, Footprint footprint, const Work& work) {
  with_sample_type(pass.format, [&](auto sample) {
    driver.for_each_tile(pass, footprint, [&](const Tile& tile) { work(sample, tile); });
  });
}

/// Moves a window down the tile: enter(y) for each row as it comes into the window, and emit(y)
/// as soon as the window around one of the tile's rows is complete.
template <typename Enter, typename Emit>
void slide_down(const Tile& tile, int radius_y, const Enter& enter, const Emit& emit) {
  for (int y = tile.top - radius_y; y < tile.bottom + radius_y; ++y) {
    enter(y);
    if (y - radius_y >= tile.top) emit(y - radius_y);
  }
}

/// The same for running sums: slide(leaving, entering) gets two rows from their left margins on.
/// A row is read a second time as it leaves, since a window may be thousands of rows high.
template <typename Sample, typename Slide, typename Emit>
void slide_sums_down(const Tile& tile, Window window, const Slide& slide, const Emit& emit) {
  const int reach = window.radius_x * tile.channels();
  RowReader<Sample> reader(tile, window.radius_x, 2);
  const Sample* zeros = take_row<Sample>(tile.scratch, tile.samples(), reach);
  const auto enter = [&](int y) {
    const bool full = y > tile.top + window.radius_y;
    const Sample* leaving = full ? reader.read(y - window.height()) : zeros;
    slide(leaving - reach, reader.read(y) - reach);
  };
  slide_down(tile, window.radius_y, enter, emit);
}

/// Calls filter_row(rows, results) with the window's rows around each row of the tile.
template <typename Sample, typename FilterRow>
void filter_rows(const Tile& tile, Window window, const FilterRow& filter_row) {
  RowReader<Sample> reader(tile, window.radius_x, window.height());
  RowWriter<Sample> writer(tile);
  slide_down(
      tile, window.radius_y, [&](int y) { reader.read(y); },
      [&](int y) {
        writer.write(y, [&](Sample* results) { filter_row(reader.rows(), results); });
      });
}

}  // namespace cufilters::cpu
