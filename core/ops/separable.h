// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/ops/weights.h"

namespace cufilters {

struct Separable {
  SeparableKernel kernel;
  Offsets offsets;

  Needs needs() const { return needs_of(kernel.window()); }
};

/// An unsharp mask. With c the centred sample and d = c - sum:
///   result = floor(clamp((|d| < cutoff ? c : fma(amount, d, c)) + (mid_value() + 0.5), 0, max))
struct Sharpen {
  SeparableKernel blur;
  float amount;
  float cutoff;

  Needs needs() const { return needs_of(blur.window()); }
};

}  // namespace cufilters
