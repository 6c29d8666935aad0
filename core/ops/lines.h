// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/ops/luma.h"
#include "core/ops/needs.h"

namespace cufilters {

enum class Direction { horizontal, vertical, rising, falling, all, mean };

/// Draws the strongest line in every filtered channel. With t the sum of the 3x3 window, a line
/// through its centre c answers n = 3 * (its three samples) - t, and `mean` answers 9c - t. The
/// strength is the largest of 0, each n if `bright` and each -n if `dark`: an exact integer.
struct Lines {
  LumaWeights luma_weights;
  Direction direction;
  bool bright;
  bool dark;
  Drawing drawing;

  static Needs needs() { return {.reach = 1}; }
};

}  // namespace cufilters
