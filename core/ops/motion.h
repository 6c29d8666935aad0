// SPDX-License-Identifier: LGPL-2.1-or-later
// Finds how a picture has moved, and moves others likewise. The arithmetic is in
// portable/motion-inl.h. All planes are working planes, whose edges repeat outwards.
#pragma once

#include <array>
#include <cstdint>

#include "core/frame/integers.h"
#include "core/ops/needs.h"

namespace cufilters {

/// Where a cell of a picture lay in the past, in 32nds of that picture's pixels. The finest field
/// is found at half size, so it holds 16ths of a pixel for each 8x8 of the frame.
struct alignas(4) Motion {
  std::int16_t x;
  std::int16_t y;

  bool operator==(const Motion&) const = default;
};

/// One level of a coarse-to-fine search: the best of the coarser level's vectors nearby, refined by
/// Lucas and Kanade's method. Its inputs are the picture, the past and, but for the coarsest level,
/// the field of the next one. Its output is a field.
struct TrackMotion {
  static constexpr int kCellSide = 4;

  bool compares;  // else it only enlarges the coarser field
  int refinements;

  static constexpr PlaneFormat field_for(const PlaneFormat& picture) {
    return {.width = ceil_div(picture.width, kCellSide),
            .height = ceil_div(picture.height, kCellSide),
            .depth = 32};
  }
  static Needs needs() { return {.reach = kWholeFrame}; }
};

/// One more step of that method, at full size. Its inputs are the picture, the past and the finest
/// field. Its output is a field.
struct RefineMotion {
  static Needs needs() { return {.reach = kWholeFrame}; }
};

/// Noise makes vectors jitter, so this takes a smoother one wherever that fits about as well. Its
/// inputs are the picture and the past at half size, and the finest field. Its output is a field.
struct ChooseMotion {
  static Needs needs() { return {.reach = kWholeFrame}; }
};

/// Moves planes along a field, in overlapping blocks. Its inputs are the finest field, the planes,
/// and a map of shares (tile_filters.h) for each. Its outputs are the planes and the maps.
struct Warp {
  static constexpr int kBlockSide = 8;
  static constexpr int kTaps = 6;
  static constexpr int kPhases = 16;
  static constexpr int kTapBits = 6;

  bool overlaps;  // else a block takes the mean of its corners' vectors
  /// For each 16th of a pixel, from two pixels before it. Each set adds up to 1 << kTapBits.
  std::array<std::array<std::int8_t, kTaps>, kPhases> taps;

  static Needs needs() { return {.reach = kWholeFrame}; }
};

}  // namespace cufilters
