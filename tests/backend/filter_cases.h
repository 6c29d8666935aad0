// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <string>
#include <vector>

#include "tests/backend/dice.h"
#include "tests/support/settings.h"

namespace cufilters::test {

/// Those of every filter with a window.
inline constexpr std::array kBorders{Border::replicate, Border::mirror, Border::reflect,
                                     Border::wrap, Border::black};

/// The settings worth trying on one filter. An entry here puts it through every_filter_test.cpp.
struct FilterCases {
  std::string name;
  /// The most common first, then one for each of the main ways in which a back end may do the work.
  std::vector<Settings> typical;
  /// Each property at both ends, each enum value, and both sides of each switch between kernels.
  std::vector<Settings> limits;
  Settings widest;
  std::vector<Settings> neutral;  // these change nothing
  bool keeps_flat_frames = true;
  std::vector<Border> borders = {kBorders.begin(), kBorders.end()};
  Settings (*random)(Dice&) = nullptr;
};

const std::vector<FilterCases>& all_filters();

}  // namespace cufilters::test
