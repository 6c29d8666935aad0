// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/ops/luma.h"
#include "core/ops/needs.h"

namespace cufilters {

/// Draws sqrt((gx * keep_x)² + (gy * keep_y)²) in every filtered channel.
struct Sobel {
  LumaWeights luma_weights;
  float keep_x;  // 0 or 1
  float keep_y;
  Drawing drawing;

  constexpr bool is_plain_magnitude() const {
    return keep_x == 1 && keep_y == 1 && drawing.scale == 1 && !drawing.binary;
  }
  static Needs needs() { return {.reach = 1}; }
};

}  // namespace cufilters
