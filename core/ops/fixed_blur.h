// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstdint>
#include <vector>

#include "core/ops/needs.h"

namespace cufilters {

/// The taps of a symmetric separable kernel, from the centre outwards.
struct SymmetricTaps {
  std::vector<std::uint16_t> x;
  std::vector<std::uint16_t> y;

  Window window() const { return {static_cast<int>(x.size()) - 1, static_cast<int>(y.size()) - 1}; }
};

/// A blur of 8-bit samples in integers, so in any order of summation. Rows come first, rounded to
/// kFractionBits; then columns, rounded to a sample. Each axis' taps sum to 1 << kTapBits.
struct FixedBlur {
  static constexpr int kMaxRadius = 32;
  static constexpr int kTapBits = 15;
  static constexpr int kFractionBits = 7;
  static constexpr int kRowShift = kTapBits - kFractionBits;
  static constexpr int kColumnShift = kTapBits + kFractionBits;

  SymmetricTaps taps;

  Needs needs() const { return needs_of(taps.window()); }
};

}  // namespace cufilters
