// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <map>

#include "tests/support/picture.h"

namespace cufilters::test {

/// The values that a definition allows for one sample.
struct Allowed {
  int low = 0;
  int high = 0;
  int gap_low = 1;  // values in the gap are not allowed; most have none
  int gap_high = 0;

  bool contains(int value) const {
    return value >= low && value <= high && (value < gap_low || value > gap_high);
  }
  int next_after(int value) const {
    return value + 1 == gap_low ? std::max(gap_low, gap_high + 1) : value + 1;
  }
};

using Expectation = std::map<Component, Grid<Allowed>>;

constexpr Allowed exactly(int value) {
  return {value, value};
}

/// From `low` to `high`, each rounded and saturated to [floor, ceiling], and `tolerance` beyond.
Allowed rounded(double low, double high, int tolerance, int floor, int ceiling);

/// Where both sides of a threshold are right, but nothing between them.
Allowed either(Allowed one, Allowed other);

Expectation unchanged(const Picture& picture);

/// The first sample that the expectation does not allow.
Fault first_violation(const Picture& actual, const Expectation& expectation);

}  // namespace cufilters::test
