// SPDX-License-Identifier: LGPL-2.1-or-later
// The arithmetic of cuthreshold. Each op reads a plane of luma.
#pragma once

#include "core/ops/histogram.h"
#include "core/ops/needs.h"

namespace cufilters {

/// Draws `above` where a sample exceeds a level plus `bias`, and `otherwise` elsewhere.
struct Comparison {
  int bias;
  int above;
  int otherwise;

  constexpr int draw(int value, int level) const {
    return value > level + bias ? above : otherwise;
  }
};

/// Finds the lowest level with the highest score, or `if_flat` if none has a score above 0. Its
/// outputs are that int and a Tally.
struct OtsuLevel {
  int if_flat;

  /// The variance between the samples up to a level and the others, but for a constant factor.
  static constexpr double score(Moments lower, Moments all) {
    const Moments upper = all - lower;
    if (lower.count == 0 || upper.count == 0) return 0;
    const double distance = upper.mean() - lower.mean();
    return static_cast<double>(lower.count) * upper.count * (distance * distance);
  }

  static Needs needs() { return {.reach = kWholeFrame}; }
};

/// The level is the second input, or 0 without one.
struct Threshold {
  Comparison comparison;

  static Needs needs() { return {}; }
};

/// The level is the window's rounded mean.
struct AdaptiveThreshold {
  Window window;
  Comparison comparison;

  Needs needs() const { return needs_of(window); }
};

}  // namespace cufilters
