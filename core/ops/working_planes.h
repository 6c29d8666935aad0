// SPDX-License-Identifier: LGPL-2.1-or-later
// A working plane holds one component with 16 bits, whatever the frame's depth: a sample's value,
// shifted up. The lower bits keep the fractions that a recursive filter needs.
#pragma once

#include "core/frame/integers.h"
#include "core/ops/needs.h"

namespace cufilters {

constexpr int kWorkingDepth = 16;
/// Luma and two of colour. Ops on working planes take all of them in one pass.
constexpr int kMaxWorkingPlanes = 3;

constexpr PlaneFormat working_format(const PlaneFormat& component) {
  return {.width = component.width,
          .height = component.height,
          .depth = kWorkingDepth,
          .halved_x = component.halved_x,
          .halved_y = component.halved_y};
}

/// Makes a working plane of each input.
struct Widen {
  static Needs needs() { return {}; }
};

/// Makes three working planes of R, G and B: their mean, (R - B) / 2 and (R - 2G + B) / 4. White
/// noise in those is independent, and most of a picture is in the first.
struct ToOpponent {
  static Needs needs() { return {}; }
};

/// From R, G, B and three working planes, it gives R, G and B changed by as much as those planes
/// differ from ToOpponent's. Unchanged planes so give the same samples at any depth.
struct FromOpponent {
  static Needs needs() { return {}; }
};

/// Halves each of one or two working planes of the same size, with taps of 1, 3, 3, 1.
struct Halve {
  static constexpr PlaneFormat halved(const PlaneFormat& plane) {
    return working_format({.width = ceil_div(plane.width, 2), .height = ceil_div(plane.height, 2)});
  }
  static Needs needs() { return {.reach = kWholeFrame}; }
};

}  // namespace cufilters
