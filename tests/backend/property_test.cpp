// SPDX-License-Identifier: LGPL-2.1-or-later
// Cases drawn at random, each from a seed of its own: the back ends meet the definition, and give
// the same bytes.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <string>
#include <thread>
#include <vector>

#include "tests/backend/fixture.h"
#include "tests/filters/filter.h"
#include "tests/reference/regions.h"
#include "tests/support/environment.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

/// Only a large frame is shared among threads, and only a small one is quick to define.
VideoInfo draw_stream(Dice& dice, bool large) {
  return {dice.pick(all_formats()).name,
          large ? dice.between(200, 700) : dice.mostly_small(300),
          large ? dice.between(100, 300) : dice.mostly_small(80),
          dice.one_in(2) ? Range::limited : Range::full,
          dice.one_in(4) ? Scan::interlaced : Scan::progressive,
          dice.pick(kYuvMatrices)};
}

Settings draw_settings(Dice& dice, const FilterCases& filter, bool large) {
  Settings settings = !large && dice.one_in(8) ? dice.pick(filter.limits) : filter.random(dice);
  settings = with_border(settings, dice.pick(filter.borders));
  return with_components(settings, {dice.one_in(4), dice.one_in(2)});
}

Spacing draw_spacing(Dice& dice, const VideoInfo& info) {
  if (dice.one_in(3)) return kAligned.source;
  return {dice.pick(std::array{1, 4, 16, 256}),
          dice.one_in(2) ? 0 : info.format->sample_bytes() * dice.between(1, 17)};
}

/// They overlap, hang off the frame, and now and then are empty.
std::vector<Area> draw_areas(Dice& dice, const VideoInfo& info) {
  std::vector<Area> areas(dice.mostly_small(dice.one_in(8) ? 60 : 6));
  for (Area& area : areas) {
    area = {dice.between(-9, info.width), dice.between(-9, info.height),
            dice.mostly_small(info.width + 20) - 1, dice.mostly_small(info.height + 20) - 1};
  }
  return areas;
}

std::vector<Area> with_margins(std::vector<Area> areas, int percent) {
  for (Area& area : areas) {
    const std::int64_t x = (area.width * percent + 99) / 100;
    const std::int64_t y = (area.height * percent + 99) / 100;
    area = {area.x - x, area.y - y, area.width + 2 * x, area.height + 2 * y};
  }
  return areas;
}

void check_case(Panel& panel, int seed) {
  Dice dice(seed);
  const FilterCases& filter = dice.pick(all_filters());
  const bool large = dice.one_in(32);
  const VideoInfo info = draw_stream(dice, large);
  const Settings settings = draw_settings(dice, filter, large);
  const Placement placement{draw_spacing(dice, info),
                            draw_spacing(dice, output_of(settings, info))};
  const Picture input = dice.one_in(2) ? noise(info, seed) : binary_noise(info, seed);
  panel.add_cpu(dice.between(2, 16));

  const Picture whole = panel.check(settings, input, placement);
  if (!filter.takes_regions || !filter.regions_show_whole_result || dice.one_in(2)) {
    panel.check_next(settings, smooth(info, seed, dice.up_to(1)), placement);
  } else {
    const std::vector<Area> areas = draw_areas(dice, info);
    const int percent = dice.one_in(2) ? 0 : dice.mostly_small(dice.one_in(8) ? 400 : 50);
    const bool inverted = dice.one_in(3);
    panel.check_confined(settings,
                         {.areas = areas, .margin = percent / 100.0, .inverted = inverted}, input,
                         confined(whole, input, with_margins(areas, percent), inverted), placement);
  }
  panel.remove_last();
}

class Property : public HardwareTest {};

TEST_P(Property, HoldsInRandomCases) {
  std::atomic<int> next_seed = number_from_environment("CUFILTERS_TEST_SEED", 1);
  const int end_seed = next_seed + number_from_environment("CUFILTERS_TEST_CASES", 2000);
  const auto check_cases = [&](Panel& panel) {
    for (int seed = next_seed++; seed < end_seed; seed = next_seed++) {
      SCOPED_TRACE("replay with: CUFILTERS_TEST_SEED=" + std::to_string(seed) +
                   " CUFILTERS_TEST_CASES=1 backend-tests --gtest_filter='Property.*/" +
                   testing::PrintToString(GetParam()) + "'");
      check_case(panel, seed);
    }
  };

  // The definitions take most of the time, so beside a GPU every core draws cases. The CPU's panel
  // must be alone: it switches the instruction set of the whole process.
  const unsigned cores = GetParam() == Hardware::cuda ? std::thread::hardware_concurrency() : 1;
  std::vector<std::jthread> others;
  for (unsigned core = 1; core < std::min(cores, 16U); ++core) {
    others.emplace_back([&] {
      Panel panel;
      fill_panel(panel, GetParam());
      check_cases(panel);
    });
  }
  check_cases(panel_);
}

INSTANTIATE_TEST_SUITE_P(, Property, all_hardware(), testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
