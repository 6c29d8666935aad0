// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/runtime/roi_tiles.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>

#include "core/frame/integers.h"

namespace cufilters::cpu {
namespace {

// Rectangles grow to whole cells. Smaller ones would save little: loops take many pixels a step.
constexpr int kCellWidth = 8;
constexpr int kCellHeight = 4;
constexpr std::size_t kMostTiles = 4 * std::size_t{kMostRectangles};

}  // namespace

std::span<const Rectangle> RoiTiles::cover(const Pass& pass, Shape shape) {
  const int most_rows =
      std::max(ceil_div(mark_cells(pass), shape.threads), ceil_div(shape.lowest, kCellHeight));
  const int rows = static_cast<int>(cells_.size()) / columns_;
  tiles_.clear();
  tiles_.reserve(kMostTiles);
  for (auto cell = cells_.find(1); cell != std::string::npos; cell = cells_.find(1, cell)) {
    if (tiles_.size() == kMostTiles) return {};
    const auto [top, left] = std::div(static_cast<int>(cell), columns_);
    const int limit = std::min(columns_, left + shape.widest / kCellWidth);
    int right = left;
    while (right < limit && take_cells(top, right, right + 1)) ++right;
    int bottom = top + 1;
    while (bottom < std::min(rows, top + most_rows) && take_cells(bottom, left, right)) ++bottom;
    tiles_.push_back({left * kCellWidth, top * kCellHeight,
                      std::min(right * kCellWidth, pass.format.width),
                      std::min(bottom * kCellHeight, pass.format.height)});
  }
  return tiles_;
}

int RoiTiles::mark_cells(const Pass& pass) {
  columns_ = ceil_div(pass.format.width, kCellWidth);
  const int rows = ceil_div(pass.format.height, kCellHeight);
  cells_.assign(static_cast<std::size_t>(columns_) * rows, 0);
  for (const Rectangle& in_luma : pass.roi.rectangles) {
    const Rectangle part = pass.roi.in_plane(in_luma);
    const int left = std::max(part.left, 0) / kCellWidth;
    const int right = std::min(ceil_div(part.right, kCellWidth), columns_);
    const int bottom = std::min(ceil_div(part.bottom, kCellHeight), rows);
    for (int row = std::max(part.top, 0) / kCellHeight; row < bottom; ++row) {
      std::fill_n(cells_.begin() + row * columns_ + left, right - left, 1);
    }
  }

  int marked_rows = 0;
  for (auto cell = cells_.find(1); cell != std::string::npos; ++marked_rows) {
    cell = cells_.find(1, cell - cell % columns_ + columns_);
  }
  return marked_rows;
}

/// Takes all of them, or none if one is missing.
bool RoiTiles::take_cells(int row, int begin, int end) {
  const std::span cells = std::span(cells_).subspan(row * columns_ + begin, end - begin);
  if (std::ranges::find(cells, 0) != cells.end()) return false;
  std::ranges::fill(cells, 0);
  return true;
}

}  // namespace cufilters::cpu
