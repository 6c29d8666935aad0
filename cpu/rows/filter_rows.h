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
