// SPDX-License-Identifier: LGPL-2.1-or-later
// What a back end can do is a list of ops, one header for each in this folder. Where an op's
// comment spells out arithmetic, every back end follows it to the letter: that is what makes their
// bytes the same. Floats are IEEE single precision, and a multiply-add is fused only where it says
// so, or where that changes no bit.
#pragma once

#include <algorithm>

#include "core/frame/format.h"

namespace cufilters {

/// How far a window reaches from its centre, in the plane's own pixels.
struct Window {
  int radius_x;
  int radius_y;

  constexpr int width() const { return 2 * radius_x + 1; }
  constexpr int height() const { return 2 * radius_y + 1; }
  constexpr int area() const { return width() * height(); }
  constexpr bool is_3x3() const { return radius_x == 1 && radius_y == 1; }
};

/// As a reach: a result may depend on any sample.
constexpr int kWholeFrame = kMaxFrameSide;

/// All that the executor knows of an op. Each op has a needs() that gives it.
struct Needs {
  /// How far from a result's own place its inputs are read, in their own pixels.
  int reach = 0;
  /// It changes what earlier steps left in its outputs, where others replace that.
  bool in_place = false;
  /// Outside the frame's regions, it discards what they left.
  bool masks = false;
};

constexpr Needs needs_of(Window window) {
  return {.reach = std::max(window.radius_x, window.radius_y)};
}

}  // namespace cufilters
