// SPDX-License-Identifier: LGPL-2.1-or-later
// What cuclahe promises beyond every_filter_test.cpp.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "tests/backend/fixture.h"
#include "tests/reference/regions.h"
#include "tests/support/histograms.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

using Equalising = HardwareTest;

TEST_P(Equalising, DeepFormatsLookLikeEightBits) {
  struct Pair {
    const char* shallow;
    const char* deep;
    int factor;
  };
  for (const Pair& pair : {Pair{"GRAY8", "GRAY16_LE", 257},
                           {"NV12", "P010_10LE", 4},
                           {"I420", "I420_12LE", 16},
                           {"NV12", "P016_LE", 256}}) {
    const Picture shallow = smooth({pair.shallow, 200, 120}, 1, 0.5);
    const Picture deep = make_picture({pair.deep, 200, 120}, [&](Component part, int x, int y) {
      return pair.factor * shallow.components.at(part).at(x, y);
    });
    const Plane wanted = panel_.check(ClaheSettings{}, shallow).components.at(Component::luma);
    const Plane shown = panel_.check(ClaheSettings{}, deep).components.at(Component::luma);
    const Plane errors = make_grid(200, 120, [&](int x, int y) {
      return std::abs(shown.at(x, y) - pair.factor * wanted.at(x, y));
    });
    EXPECT_LE(std::ranges::max(errors.values()), pair.factor) << pair.deep;
  }
}

TEST_P(Equalising, KeepsTheLevelsWithinABin) {
  // They lie in 17 bins.
  const Picture input = ramp({"GRAY16_LE", 4096, 2}, 20046, 24141);
  const Plane shown = panel_.check(ClaheSettings{.tiles = 1}, input).components.at(Component::luma);
  EXPECT_GT(count_levels(shown), 4050);
  EXPECT_GT(shown.at(4095, 0) - shown.at(0, 0), 2 * 4095);
}

TEST_P(Equalising, TakesMoreTilesThanPixels) {
  for (const VideoInfo& info : {VideoInfo("GRAY8", 1, 40),
                                {"GRAY16_LE", 40, 1},
                                {"NV12", 64, 3},
                                {"RGB", 63, 65},
                                {"P010_10LE", 5, 3, Range::usual, Scan::interlaced}}) {
    panel_.check(ClaheSettings{.tiles = 64}, noise(info));
    panel_.check_next(ClaheSettings{.tiles = 64}, smooth(info));
  }
}

TEST_P(Equalising, TakesTheMostAndTheFewestTilesOfALargeFrame) {
  for (const VideoInfo& info : {VideoInfo("GRAY8", 1024, 320), {"GRAY16_LE", 1031, 259}}) {
    panel_.check(ClaheSettings{.clip_limit = 12, .tiles = 64}, smooth(info));
    panel_.check_next(ClaheSettings{.clip_limit = 12, .tiles = 64}, noise(info));
    // One bin holds more than 16 bits can count.
    panel_.check(ClaheSettings{.clip_limit = 100, .tiles = 1}, bar(info));
  }
}

TEST_P(Equalising, ExtendsBothSidesIfOnlyOneNeedsIt) {
  for (const VideoInfo& info :
       {VideoInfo("GRAY8", 160, 96), {"GRAY8", 161, 96}, {"GRAY8", 160, 95}}) {
    panel_.check(ClaheSettings{.clip_limit = 4}, smooth(info));
  }
}

TEST_P(Equalising, LeavesABlankWallCalm) {
  const Picture wall = make_picture({"GRAY8", 256, 256},
                                    [](Component, int x, int y) { return 100 + (x * 7 + y) % 3; });
  const Plane shown = panel_.check(ClaheSettings{}, wall).components.at(Component::luma);
  EXPECT_NEAR(std::ranges::min(shown.values()), 101, 6);
  EXPECT_NEAR(std::ranges::max(shown.values()), 101, 8);
}

TEST_P(Equalising, DoesNotFlickerWithAPassingShadow) {
  const Picture clear = ramp({"GRAY8", 64, 32}, 100, 160);
  const Picture shaded = confined(flat(clear.info, 20), clear, {{0, 0, 64, 16}});
  const auto largest_step = [&](double stability) {
    const ClaheSettings settings{.clip_limit = 0, .tiles = 1, .stability = stability};
    const auto wall_in = [](const Picture& shown) {
      return shown.components.at(Component::luma).at(10, 24);
    };
    int last = wall_in(panel_.check(settings, clear));
    int largest = 0;
    for (int frame = 0; frame < 12; ++frame) {
      const int wall = wall_in(panel_.check_next(settings, frame % 2 == 0 ? shaded : clear));
      largest = std::max(largest, std::abs(wall - last));
      last = wall;
    }
    return largest;
  };
  const int unsteadied = largest_step(0);
  EXPECT_GT(unsteadied, 100);
  EXPECT_LE(largest_step(0.8), unsteadied / 5 + 2);
}

TEST_P(Equalising, KeepsItsCurvesUntilTheTilesChange) {
  const VideoInfo info("P010_10LE", 96, 64);
  panel_.check(ClaheSettings{.tiles = 4, .tiles_y = 2}, noise(info));
  panel_.check_next(ClaheSettings{.clip_limit = 9, .tiles = 4, .tiles_y = 2}, smooth(info));
  panel_.check_next(ClaheSettings{.tiles = 2, .tiles_y = 4}, smooth(info, 2, 0.3));
  panel_.check_next(ClaheSettings{.tiles = 3}, smooth(info, 3));
}

INSTANTIATE_TEST_SUITE_P(, Equalising, all_hardware(), testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
