// SPDX-License-Identifier: LGPL-2.1-or-later
// The arithmetic of cucanny, which is exact.
#pragma once

#include <cstdint>

#include "core/frame/integers.h"
#include "core/ops/needs.h"

namespace cufilters {

/// A bit for each pixel, the leftmost lowest, in rows of whole 64-bit words. Those past the
/// picture's right edge are 0.
constexpr PlaneFormat bit_plane_for(const PlaneFormat& picture) {
  return {.width = 2 * ceil_div(picture.width, 64), .height = picture.height, .depth = 32};
}

/// Finds the pixels whose Sobel strength is a maximum across their edge. Its outputs are two bit
/// planes: of those that exceed `low`, and of those that exceed `high`.
///
/// With X = abs(gx) and Y = abs(gy), a pixel must exceed its left neighbour and reach its right one
/// if kUnit Y < kTangent X; likewise above and below if kUnit (Y - 2 X) > kTangent X; and else
/// exceed both diagonal neighbours along the gradient. Strength is 0 outside the picture. For 8-bit
/// samples, floats hold all of this exactly.
struct ThinEdges {
  static constexpr int kUnit = 32768;
  static constexpr int kTangent = 13573;  // of 22.5 degrees

  bool squares;  // strength is gx² + gy², and else X + Y
  std::int64_t low;
  std::int64_t high;  // at least `low`

  static Needs needs() { return {.reach = 2}; }
};

/// Its inputs are those bit planes. It draws `white` on each 8-connected group of the first that
/// has a pixel in the second, and `black` elsewhere.
struct FollowEdges {
  int black;
  int white;

  static Needs needs() { return {.reach = kWholeFrame}; }
};

}  // namespace cufilters
