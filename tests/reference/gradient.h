// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cmath>

#include "filters/list.h"
#include "tests/reference/linear.h"

namespace cufilters::test {

/// The strength of the Sobel gradient wherever the masks fit: one sample less on every side.
inline Signal gradient_strength(const Signal& signal, Gradient gradient) {
  const Taps along{-1, 0, 1};
  const Taps across{1, 2, 1};
  const Signal gx = correlated(signal, along, across);
  const Signal gy = correlated(signal, across, along);
  return make_grid(gx.width(), gx.height(), [&](int x, int y) {
    if (gradient == Gradient::x) return std::abs(gx.at(x, y));
    if (gradient == Gradient::y) return std::abs(gy.at(x, y));
    return std::sqrt(gx.at(x, y) * gx.at(x, y) + gy.at(x, y) * gy.at(x, y));
  });
}

}  // namespace cufilters::test
