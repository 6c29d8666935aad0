// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/ops/weights.h"

namespace cufilters {

/// Each row of the window has a weighted sum of its own. These are added from the top down.
struct Convolve {
  static constexpr int kMaxRadius = 15;

  Window window;
  Weights weights;  // row by row
  Offsets offsets;

  Needs needs() const { return needs_of(window); }
};

}  // namespace cufilters
