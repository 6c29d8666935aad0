// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/ops/luma.h"
#include "core/ops/weights.h"

namespace cufilters {

/// A Laplacian of Gaussian, on a plane of one channel. Its response r is the sum of the separable
/// kernels {x = curve, y = bell} and {x = bell, y = curve}. It draws |r|, or if signed
///   level = black + floor(clamp(r * scale + zero_level, 0, range))
struct Laplacian {
  Weights bell;
  Weights curve;
  Drawing drawing;
  bool is_signed;
  float zero_level;

  Window window() const {
    const int radius = static_cast<int>(bell.size()) / 2;
    return {radius, radius};
  }
  Needs needs() const { return needs_of(window()); }
};

}  // namespace cufilters
