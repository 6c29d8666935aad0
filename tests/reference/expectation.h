// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <map>

#include "tests/support/picture.h"

namespace cufilters::test {

/// The values that a definition allows for one sample.
struct Allowed {
  int low = 0;
  int high = 0;
  bool ends_only = false;  // either side of a threshold, but nothing between

  bool contains(int value) const {
    return ends_only ? value == low || value == high : value >= low && value <= high;
  }
};

using Expectation = std::map<Component, Grid<Allowed>>;

constexpr Allowed exactly(int value) {
  return {value, value};
}

/// From `low` to `high`, each rounded and saturated to [floor, ceiling], and `tolerance` beyond.
Allowed rounded(double low, double high, int tolerance, int floor, int ceiling);

Expectation unchanged(const Picture& picture);

/// The first sample that the expectation does not allow.
Fault first_violation(const Picture& actual, const Expectation& expectation);

}  // namespace cufilters::test
