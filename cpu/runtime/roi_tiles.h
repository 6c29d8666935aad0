// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/ops/pass.h"

namespace cufilters::cpu {

/// Covers a pass's region of interest with tiles that do not overlap.
class RoiTiles {
 public:
  struct Shape {
    int widest;  // a multiple of kBlock
    int lowest;  // that is worth cutting for a thread: each reads the window's rows once more
    int threads;
  };

  /// They last until the next call. There are none if it would take thousands.
  std::span<const Rectangle> cover(const Pass& pass, Shape shape);

 private:
  /// Returns how many rows have a marked cell.
  int mark_cells(const Pass& pass);
  bool take_cells(int row, int begin, int end);

  int columns_ = 0;
  std::string cells_;  // 1 if in the region, and in no tile yet; a string, for its quick search
  std::vector<Rectangle> tiles_;
};

}  // namespace cufilters::cpu
