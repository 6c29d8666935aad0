// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <cstring>

#include "cpu/rows/filter_rows.h"
#include "cpu/runtime/kernel.h"

namespace cufilters::cpu {

void apply(const Copy& /*op*/, const Pass& pass, Workspace& workspace) {
  workspace.driver.for_each_tile(pass, {}, [&](const Tile& tile) {
    const int offset = tile.left * pass.format.pixel_bytes();
    const int bytes = tile.width * pass.format.pixel_bytes();
    for (int y = tile.top; y < tile.bottom; ++y) {
      std::memcpy(pass.target.row(y) + offset, pass.source.row(y) + offset, bytes);
    }
  });
}

void apply(const Fill& op, const Pass& pass, Workspace& workspace) {
  with_sample_type(pass.format, [&]<typename Sample>(Sample) {
    workspace.driver.for_each_tile(pass, {}, [&](const Tile& tile) {
      RowWriter<Sample> writer(tile);
      const auto value = static_cast<Sample>(op.value);
      for (int y = tile.top; y < tile.bottom; ++y) {
        writer.write(y, [&](Sample* results) { std::fill_n(results, tile.samples(), value); });
      }
    });
  });
}

}  // namespace cufilters::cpu
