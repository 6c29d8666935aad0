// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <hwy/base.h>

#include "core/frame/frame.h"
#include "cpu/runtime/tile.h"

namespace cufilters::cpu {

constexpr int kCacheLineBytes = 64;

// These functions must be inlined: GCC drops calls that do nothing but prefetch.

HWY_INLINE void prefetch(const std::uint8_t* address) {
  constexpr int kIntoSecondLevel = 2;
  __builtin_prefetch(address, 0, kIntoSecondLevel);
}

HWY_INLINE void prefetch_bytes(const void* first, int count) {
  const auto* bytes = static_cast<const std::uint8_t*>(first);
  for (int i = 0; i < count; i += kCacheLineBytes) prefetch(bytes + i);
  prefetch(bytes + count - 1);
}

/// The row that is worth fetching while row y is worked on.
inline int upcoming_y(int y, const Tile& tile) {
  constexpr int kRowsAhead = 4;
  return std::clamp(y + kRowsAhead, 0, tile.pass.format.height - 1);
}

/// The tile's part of that row.
template <typename Byte>
const std::uint8_t* upcoming_row(int y, const PlaneView<Byte>& plane, const Tile& tile) {
  return plane.row(upcoming_y(y, tile)) + tile.left * tile.pass.format.pixel_bytes();
}

/// The processor foresees whole rows, but not the jump from one row of a narrow tile to the next.
/// Fetches the pixels from `begin` to `end`, counted from the tile's left edge.
template <typename Byte>
HWY_INLINE void prefetch_after(int y, const PlaneView<Byte>& plane, const Tile& tile, int begin,
                               int end) {
  if (tile.width == tile.pass.format.width) return;
  const int pixel_bytes = tile.pass.format.pixel_bytes();
  prefetch_bytes(upcoming_row(y, plane, tile) + begin * pixel_bytes, (end - begin) * pixel_bytes);
}

/// For filters that are nearly as quick as memory. Fetching rows sooner than the reader and the
/// writer would, a little at each step of a loop, lets the waits overlap the arithmetic.
class Lookahead {
 public:
  /// For the loop that makes row y.
  Lookahead(const Tile& tile, int y, int radius_y)
      : source_(upcoming_row(y + radius_y + 1, tile.pass.source, tile)),
        target_(upcoming_row(y + 1, tile.pass.target, tile)) {}

  /// Call it at each step of a loop that takes `Step` samples at a time.
  template <typename Sample, int Step>
  HWY_INLINE void fetch(std::ptrdiff_t sample) const {
    const std::ptrdiff_t offset = sample * std::ptrdiff_t{sizeof(Sample)};
    if (Step * sizeof(Sample) < kCacheLineBytes && offset % kCacheLineBytes != 0) return;
    prefetch(source_ + offset);
    prefetch(target_ + offset);
  }

 private:
  const std::uint8_t* source_;
  const std::uint8_t* target_;
};

}  // namespace cufilters::cpu
