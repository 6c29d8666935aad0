// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/pass.h"

namespace cufilters::cpu {

/// Covers the wanted part of a pass with tiles that do not overlap.
class WantedTiles {
 public:
  struct Shape {
    int widest;  // a multiple of kBlock
    int lowest;  // lower tiles would spend more on the window's rows above and below than they save
    int threads;
  };

  /// They last until the next call.
  std::span<const Rectangle> cover(const Pass& pass, Shape shape);

 private:
  /// Returns how many rows have a wanted cell.
  int mark_cells(const Pass& pass, int cell_height);
  bool take_cells(int row, int begin, int end);

  int columns_ = 0;
  std::vector<std::uint8_t> cells_;  // whether each is wanted, and in no tile yet
  std::vector<Rectangle> tiles_;
};

}  // namespace cufilters::cpu
