// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/expectation.h"

#include <algorithm>
#include <cmath>
#include <string>

namespace cufilters::test {
namespace {

std::string describe(int low, int high) {
  return std::to_string(low) + (low == high ? "" : " to " + std::to_string(high));
}

std::string describe(const Allowed& allowed) {
  if (allowed.gap_low > allowed.gap_high) return describe(allowed.low, allowed.high);
  return describe(allowed.low, allowed.gap_low - 1) + " or " +
         describe(allowed.gap_high + 1, allowed.high);
}

}  // namespace

Allowed rounded(double low, double high, int tolerance, int floor, int ceiling) {
  const auto result = [&](double value) {
    return std::clamp(static_cast<int>(std::floor(value + 0.5)), floor, ceiling);
  };
  return {std::max(floor, result(low) - tolerance), std::min(ceiling, result(high) + tolerance)};
}

Allowed either(Allowed one, Allowed other) {
  return {std::min(one.low, other.low), std::max(one.high, other.high),
          std::min(one.high, other.high) + 1, std::max(one.low, other.low) - 1};
}

Expectation unchanged(const Picture& picture) {
  Expectation expectation;
  for (const auto& [component, plane] : picture.components) {
    expectation.emplace(component, transformed(plane, exactly));
  }
  return expectation;
}

Fault first_violation(const Picture& actual, const Expectation& expectation) {
  for (const auto& [component, allowed] : expectation) {
    const Plane& plane = actual.components.at(component);
    for (int y = 0; y < allowed.height(); ++y) {
      for (int x = 0; x < allowed.width(); ++x) {
        if (allowed.at(x, y).contains(plane.at(x, y))) continue;
        return describe_sample(component, x, y) + " is " + std::to_string(plane.at(x, y)) +
               ", but the definition gives " + describe(allowed.at(x, y));
      }
    }
  }
  return std::nullopt;
}

}  // namespace cufilters::test
