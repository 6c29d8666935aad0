// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <cstdint>

#include <hwy/base.h>

#include "core/frame.h"
#include "cpu/tile.h"

namespace cufilters::cpu {

// These functions must be inlined: GCC drops calls that do nothing but prefetch.

HWY_INLINE void prefetch(const std::uint8_t* address) {
  constexpr int kIntoSecondLevel = 2;
  __builtin_prefetch(address, 0, kIntoSecondLevel);
}

/// The tile's part of the row that is worth fetching while row y is worked on.
template <typename Byte>
const std::uint8_t* upcoming_row(int y, const PlaneView<Byte>& plane, const Tile& tile) {
  constexpr int kRowsAhead = 4;
  const PlaneFormat& format = tile.pass.format;
  return plane.row(std::clamp(y + kRowsAhead, 0, format.height - 1)) +
         tile.left * format.pixel_bytes();
}

/// The processor foresees whole rows, but not the jump from one row of a narrow tile to the next.
template <typename Byte>
HWY_INLINE void prefetch_after(int y, const PlaneView<Byte>& plane, const Tile& tile) {
  constexpr int kCacheLineBytes = 64;
  if (tile.width == tile.pass.format.width) return;
  const std::uint8_t* row = upcoming_row(y, plane, tile);
  const int bytes = tile.width * tile.pass.format.pixel_bytes();
  for (int i = 0; i < bytes; i += kCacheLineBytes) prefetch(row + i);
}

}  // namespace cufilters::cpu
