// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/ops/needs.h"

namespace cufilters {

/// The sample at `index` of the sorted window.
struct Rank {
  static constexpr int kMaxRadius = 127;

  Window window;
  int index;

  constexpr bool is_square_median(int radius) const {
    return window.radius_x == radius && window.radius_y == radius && index == window.area() / 2;
  }
  Needs needs() const { return needs_of(window); }
};

}  // namespace cufilters
