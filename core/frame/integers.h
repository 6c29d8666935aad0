// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

namespace cufilters {

/// For values that are not negative.
constexpr int ceil_div(int value, int divisor) {
  return (value + divisor - 1) / divisor;
}

constexpr int round_up(int value, int multiple) {
  return ceil_div(value, multiple) * multiple;
}

}  // namespace cufilters
