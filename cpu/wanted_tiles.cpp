// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/wanted_tiles.h"

#include <algorithm>
#include <cstddef>

#include "core/integers.h"
#include "cpu/tile.h"

namespace cufilters::cpu {

std::span<const Rectangle> WantedTiles::cover(const Pass& pass, Shape shape) {
  const int most_rows = ceil_div(mark_cells(pass, shape.lowest), shape.threads);
  const int rows = static_cast<int>(cells_.size()) / columns_;
  tiles_.clear();
  tiles_.reserve(cells_.size());
  for (int top = 0; top < rows; ++top) {
    for (int left = 0; left < columns_; ++left) {
      const int limit = std::min(columns_, left + shape.widest / kBlock);
      int right = left;
      while (right < limit && take_cells(top, right, right + 1)) ++right;
      if (right == left) continue;
      int bottom = top + 1;
      while (bottom < std::min(rows, top + most_rows) && take_cells(bottom, left, right)) ++bottom;
      tiles_.push_back({left * kBlock, top * shape.lowest,
                        std::min(right * kBlock, pass.format.width),
                        std::min(bottom * shape.lowest, pass.format.height)});
    }
  }
  return tiles_;
}

int WantedTiles::mark_cells(const Pass& pass, int cell_height) {
  columns_ = ceil_div(pass.format.width, kBlock);
  const int rows = ceil_div(pass.format.height, cell_height);
  cells_.assign(static_cast<std::size_t>(columns_) * rows, 0);
  for (const Rectangle& in_frame : pass.wanted.rectangles) {
    const Rectangle part = pass.wanted.in_picture(in_frame);
    const int left = part.left / kBlock;
    const int right = std::min(ceil_div(part.right, kBlock), columns_);
    const int bottom = std::min(ceil_div(part.bottom, cell_height), rows);
    for (int row = part.top / cell_height; row < bottom; ++row) {
      std::fill_n(cells_.begin() + row * columns_ + left, right - left, 1);
    }
  }

  int wanted_rows = 0;
  for (auto row = cells_.begin(); row != cells_.end(); row += columns_) {
    if (std::find(row, row + columns_, 1) != row + columns_) ++wanted_rows;
  }
  return wanted_rows;
}

/// Takes all of them, or none if one is missing.
bool WantedTiles::take_cells(int row, int begin, int end) {
  const std::span cells = std::span(cells_).subspan(row * columns_ + begin, end - begin);
  if (std::ranges::find(cells, 0) != cells.end()) return false;
  std::ranges::fill(cells, 0);
  return true;
}

}  // namespace cufilters::cpu
