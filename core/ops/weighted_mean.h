// SPDX-License-Identifier: LGPL-2.1-or-later
// The steps around a blur that make it blur(weight * sample) / blur(weight). Their arithmetic is in
// portable/weighted_mean.h.
#pragma once

#include <array>

#include "core/ops/needs.h"

namespace cufilters {

/// Its inputs are a plain plane of one component, and the luma pixels' weights. Its outputs are the
/// products and the weights of the plane's own samples, both in 16 bits or both in 32.
struct Premultiply {
  static Needs needs() { return {}; }
};

/// Its inputs are that plane, and those two after a blur. Without weight, a sample stays as it is.
struct Unpremultiply {
  static Needs needs() { return {}; }
};

/// Blurs 32-bit values down the columns, and gives those as rows. So two make a blur in both ways.
struct WideBlur {
  static constexpr int kMostTaps = 65;

  int radius;
  bool is_box;
  std::array<float, kMostTaps> taps{};  // unless it is a box

  static Needs needs() { return {.reach = kWholeFrame}; }
};

}  // namespace cufilters
