// SPDX-License-Identifier: LGPL-2.1-or-later
// The loop of ops without a window.
#pragma once

#include "cpu/rows/row_ring.h"
#include "cpu/rows/row_writer.h"
#include "cpu/rows/sample_run.h"

namespace cufilters::cpu {

/// A tile's rows of an input that lies over the picture, as plain values in whole blocks.
template <typename Value>
class TileRows {
 public:
  TileRows(const Tile& tile, const Input& input)
      : input_(input),
        first_(tile.left * input.format.channels),
        count_(round_up(tile.width, kBlock) * input.format.channels),
        spare_(take_row<Value>(tile.scratch, count_)) {}

  const Value* read(int y) const { return values_of({input_, y, first_, count_}, spare_); }

 private:
  Input input_;
  int first_;
  int count_;
  Value* spare_;
};

/// Calls map_row(values, results, y) for each row of the tile, with those of the first input.
template <typename Value, typename Result = Value, typename MapRow>
void map_rows(const Tile& tile, const MapRow& map_row) {
  const TileRows<Value> source(tile, tile.pass.inputs.front());
  RowWriter<Result> writer(tile);
  for (int y = tile.top; y < tile.bottom; ++y) {
    writer.write(y, [&](Result* results) { map_row(source.read(y), results, y); });
  }
}

}  // namespace cufilters::cpu
