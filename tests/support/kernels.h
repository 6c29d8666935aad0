// SPDX-License-Identifier: LGPL-2.1-or-later
// Kernels without any symmetry, so that a flip, a shift or a transposition shows.
#pragma once

#include <vector>

#include "tests/support/settings.h"

namespace cufilters::test {

/// Mostly positive, so that normalizing them leaves a modest gain.
inline Taps lopsided_taps(int count, int variant = 0) {
  Taps taps;
  for (int index = 0; index < count; ++index) {
    const int place = index + 4 * variant;
    taps.push_back(index % 4 == 1 ? -1 - place % 3 : 5 + place * 7 % 11);
  }
  return taps;
}

/// It is not separable.
inline std::vector<Taps> lopsided_kernel(int width, int height) {
  std::vector<Taps> rows(height);
  for (int y = 0; y < height; ++y) rows[y] = lopsided_taps(width, y);
  return rows;
}

}  // namespace cufilters::test
