// SPDX-License-Identifier: LGPL-2.1-or-later
// The loop of the ops that look at luma and draw in gray.
#pragma once

#include <cstdint>

#include "core/ops/luma.h"
#include "cpu/rows/filter_rows.h"
#include "cpu/rows/luma.h"
#include "cpu/rows/planar_reader.h"
#include "cpu/rows/samples.h"

namespace cufilters::cpu {

/// As filter_rows on 8-bit RGB, but the filter sees luma and makes one sample for each pixel.
template <typename FilterRow>
void filter_luma_of_rgb(const Tile& tile, Window window, const LumaWeights& weights,
                        const FilterRow& filter_row) {
  const int margin = window.radius_x;
  PlanarReader<std::uint8_t> reader(tile, tile.pass.source, margin, 1);
  RowRing<std::uint8_t> luma(tile.scratch, window.height(), tile.width, margin);
  auto* gray = take_row<std::uint8_t>(tile.scratch, tile.width);
  RowWriter<std::uint8_t> writer(tile);

  // The three colours lie side by side, before or after any fourth channel.
  const int first = weights[0] == 0 ? 1 : 0;
  const auto enter = [&](int y) {
    const std::uint8_t* row = reader.read(y) - margin;
    LumaTerms<std::uint8_t> terms{};
    for (int colour = 0; colour < 3; ++colour) {
      terms.rows[colour] = row + reader.start_of(first + colour);
      terms.weights[colour] = weights[first + colour];
    }
    round_luma(terms, tile.width + 2 * margin, luma.push() - margin);
  };
  slide_down(tile, window.radius_y, enter, [&](int y) {
    filter_row(luma.rows(), gray);
    writer.write(
        y, [&](std::uint8_t* row) { repeat_in_channels(gray, tile.width, tile.channels(), row); });
  });
}

/// The same on any plane that has a luma.
template <typename Sample, typename FilterRow>
void filter_luma_rows(const Tile& tile, Window window, const LumaWeights& weights,
                      const FilterRow& filter_row) {
  if constexpr (sizeof(Sample) == 1) {
    if (tile.channels() > 1) return filter_luma_of_rgb(tile, window, weights, filter_row);
  }
  filter_rows<Sample>(tile, window, filter_row);
}

}  // namespace cufilters::cpu
