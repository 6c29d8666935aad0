// SPDX-License-Identifier: LGPL-2.1-or-later
// The arithmetic of cuclahe.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/ops/histogram.h"
#include "core/ops/needs.h"

namespace cufilters {

/// Spreads the values from black to white over 256 bins, with black and white at the centres of
/// the first and the last.
class Bins {
 public:
  struct Position {
    int bin;  // below the last
    float fraction;
  };

  constexpr Bins(int black, int white)
      : black_(black),
        range_(white - black),
        inverse_range_(1.0F / static_cast<float>(range_)),
        reciprocal_((std::uint64_t{1} << kReciprocalBits) / range_ + 1) {}

  constexpr int black() const { return black_; }
  constexpr int range() const { return range_; }
  constexpr float inverse_range() const { return inverse_range_; }

  constexpr int nearest(int value) const {
    const std::uint32_t rounded = scaled(value) + range_ / 2;
    return static_cast<int>(std::uint64_t{rounded} * reciprocal_ >> kReciprocalBits);
  }

  constexpr Position position(int value) const {
    const int whole = scaled(value);
    const int bin =
        std::min(static_cast<int>(static_cast<float>(whole) * inverse_range_), kBuckets - 2);
    return {bin, static_cast<float>(whole - bin * range_) * inverse_range_};
  }

 private:
  static constexpr int kReciprocalBits = 40;  // enough for exact quotients of 24 bits by 16

  constexpr int scaled(int value) const {
    return std::max(0, std::min(value - black_, range_)) * (kBuckets - 1);
  }

  int black_;
  int range_;
  float inverse_range_;
  std::uint64_t reciprocal_;
};

/// The tiles along one axis. Cell c lies between the centres of tiles c - 1 and c.
struct TileAxis {
  static constexpr int kWeightBits = 12;

  struct Place {
    int cell;
    float weight;  // of the later tile

    constexpr std::uint32_t fixed_weight() const {
      constexpr float kHalfUp = 0.5F;
      const float raised = weight * (1 << kWeightBits) + kHalfUp;
      return static_cast<std::uint32_t>(raised);
    }
  };

  int tiles;
  int size;  // of a tile

  constexpr Place place(int pixel) const {
    const int halves = 2 * pixel + size;
    return {halves / (2 * size),
            static_cast<float>(halves % (2 * size)) / static_cast<float>(2 * size)};
  }
  /// The first pixel of a cell after the first.
  constexpr int start_of(int cell) const { return cell * size - size / 2; }
  constexpr int tile_at(int cell, int side) const {
    return std::max(0, std::min(cell - 1 + side, tiles - 1));
  }
};

/// Where the tiles reach past the picture, the pass's border gives their samples.
struct TileGrid {
  TileAxis x;
  TileAxis y;

  constexpr int area() const { return x.size * y.size; }
  /// A 32-bit value for each bin of each tile.
  constexpr PlaneFormat bins_format() const {
    return {.width = x.tiles * kBuckets, .height = y.tiles, .depth = 32};
  }
  /// For each cell, 256 pixels that hold the curves of its four tiles in reading order, so that one
  /// load has them all. They count from black. At 8 bits there is one for each value, and else for
  /// each bin.
  constexpr PlaneFormat corners_format(const PlaneFormat& luma) const {
    return {.width = (x.tiles + 1) * kBuckets,
            .height = y.tiles + 1,
            .channels = 4,
            .depth = 8 * luma.sample_bytes()};
  }

  /// Calls visit(cell_x, cell_y, corner) wherever the tile's curve belongs.
  template <typename Visit>
  constexpr void for_each_corner(int tile_x, int tile_y, Visit visit) const {
    for (int cell = 0; cell < 4; ++cell) {
      const int cell_x = tile_x + cell % 2;
      const int cell_y = tile_y + cell / 2;
      for (int corner = 0; corner < 4; ++corner) {
        if (x.tile_at(cell_x, corner % 2) == tile_x && y.tile_at(cell_y, corner / 2) == tile_y) {
          visit(cell_x, cell_y, corner);
        }
      }
    }
  }
};

constexpr float mix(float from, float to, float weight) {
  return from + (to - from) * weight;
}

/// Its output is a sum: each tile's samples, by their nearest bin.
struct CountTiles {
  TileGrid grid;
  Bins bins;

  static Needs needs() { return {.reach = kWholeFrame}; }
};

/// Its inputs are the counts and, if they are to count, the last frame's curves. Its outputs are
/// the corners, and the curves as floats from 0 to 1.
struct FitTileCurves {
  TileGrid grid;
  Bins bins;
  int limit;  // of a bin's count
  float stability;

  /// A bin's count, once what exceeds the limit in all of them is shared out.
  constexpr int clipped(int count, int bin, int excess) const {
    const int remainder = excess % kBuckets;
    const int step = kBuckets / std::max(remainder, 1);
    const bool gets_one = bin % step == 0 && bin / step < remainder;
    return std::min(count, limit) + excess / kBuckets + (gets_one ? 1 : 0);
  }

  /// From the clipped counts up to a bin. `last` may be null.
  constexpr float curve_at(int running, const float* last) const {
    const float own = static_cast<float>(running) / static_cast<float>(grid.area());
    return last != nullptr ? mix(own, *last, stability) : own;
  }

  template <typename Sample>
  constexpr Sample corner_at(int index, const float* curve) const {
    float share = curve[index];
    if constexpr (sizeof(Sample) == 1) {
      const auto [bin, fraction] = bins.position(index);
      share = mix(curve[bin], curve[bin + 1], fraction);
    }
    const float raised = share * static_cast<float>(bins.range()) + 0.5F;
    return static_cast<Sample>(raised);
  }

  static Needs needs() { return {.reach = kWholeFrame}; }
};

/// Its inputs are the luma and the corners. At 8 bits the result is black + the sum of the corners
/// times the products of their fixed weights, rounded half up.
struct Equalize {
  using Corners = std::array<float, 4>;

  TileGrid grid;
  Bins bins;

  /// Above 8 bits, the result is the floor of this. The corners are those of the value's bin and of
  /// the next.
  constexpr float deep_level(const Corners& below, const Corners& above, float fraction,
                             float across, float down) const {
    const auto at = [&](int corner) { return mix(below[corner], above[corner], fraction); };
    return mix(mix(at(0), at(1), across), mix(at(2), at(3), across), down) +
           (static_cast<float>(bins.black()) + 0.5F);
  }

  static Needs needs() { return {}; }
};

/// Its inputs are a plane of colours, and their luma before and after. It adds the difference to
/// every filtered channel, and clamps.
struct AddChange {
  static Needs needs() { return {}; }
};

}  // namespace cufilters
