// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <cstring>

#include "core/ops/copy.h"
#include "cpu/rows/filter_rows.h"
#include "cpu/runtime/kernel.h"

namespace cufilters::cpu {

template <>
void run(const Copy& /*op*/, const Pass& pass, Driver& driver) {
  driver.for_each_tile(pass, {}, [&](const Tile& tile) {
    const int offset = tile.left * pass.format.pixel_bytes();
    const int bytes = tile.width * pass.format.pixel_bytes();
    for (int y = tile.top; y < tile.bottom; ++y) {
      std::memcpy(pass.target.row(y) + offset, pass.source.row(y) + offset, bytes);
    }
  });
}

template <>
void run(const Fill& op, const Pass& pass, Driver& driver) {
  with_sample_type(pass.format, [&]<typename Sample>(Sample) {
    driver.for_each_tile(pass, {}, [&](const Tile& tile) {
      RowWriter<Sample> writer(tile);
      const auto value = static_cast<Sample>(op.value);
      for (int y = tile.top; y < tile.bottom; ++y) {
        writer.write(y, [&](Sample* results) { std::fill_n(results, tile.samples(), value); });
      }
    });
  });
}

}  // namespace cufilters::cpu
