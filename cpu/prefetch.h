// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/frame.h"
#include "cpu/tile.h"

namespace cufilters::cpu {

/// Starts to fetch the tile's part of a row that follows row y. The processor does not foresee
/// the jump from one row of a tile to the next.
template <typename Byte>
void prefetch_after(int y, const PlaneView<Byte>& plane, const Tile& tile) {
  constexpr int kRowsAhead = 2;
  constexpr int kCacheLineBytes = 64;
  const PlaneFormat& format = tile.pass.format;
  if (y + kRowsAhead >= format.height) return;

  const Byte* first = plane.row(y + kRowsAhead) + tile.left * format.pixel_bytes();
  const int bytes = tile.width * format.pixel_bytes();
  for (int i = 0; i < bytes; i += kCacheLineBytes) __builtin_prefetch(first + i);
}

}  // namespace cufilters::cpu
