// SPDX-License-Identifier: LGPL-2.1-or-later
// What each file in this folder gives for its filter, by specialising the two templates.
#pragma once

#include <any>
#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "tests/reference/expectation.h"
#include "tests/support/dice.h"
#include "tests/support/settings.h"

namespace cufilters::test {

/// Those of every filter with a window.
inline constexpr std::array kBorders{Border::replicate, Border::mirror, Border::reflect,
                                     Border::wrap, Border::black};

/// The settings worth trying on one filter. The tests of every filter work from these.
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
  std::size_t shows_borders = 0;  // the typical case whose result depends on them
  Settings (*random)(Dice&) = nullptr;
  bool takes_regions = true;
  bool regions_show_whole_result = true;  // else what it draws depends on them
};

/// What the filter's definition allows for one progressive picture or one field. It is slow and
/// plain on purpose, and takes nothing from the product but its settings. `history` is as the call
/// for the picture before left it, and empty at first.
template <typename Filter>
Expectation define(const Filter& settings, const Picture& picture, std::any& history);

template <typename Filter>
FilterCases cases_of();

#define DECLARE_CASES(Filter)                                                            \
  template <>                                                                            \
  Expectation define(const Filter& settings, const Picture& picture, std::any& history); \
  template <>                                                                            \
  FilterCases cases_of<Filter>();
CUFILTERS_FOR_EACH_FILTER(DECLARE_CASES)
template <>
Expectation define(const GrayConversion& settings, const Picture& picture, std::any& history);
template <>
Expectation define(const LevelsConversion& settings, const Picture& picture, std::any& history);

const std::vector<FilterCases>& all_filters();

}  // namespace cufilters::test
