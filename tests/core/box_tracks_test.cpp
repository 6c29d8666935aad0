// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/regions/box_tracks.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <vector>

#include "tests/support/dice.h"

namespace cufilters::test {
namespace {

using namespace std::chrono_literals;
using Places = std::vector<Rectangle>;

/// Ten frames a second of 1000x600, with a hold of one second.
class Tracks : public testing::Test {
 public:
  /// Returns what is held in the next frame.
  Places next(const std::vector<Area>& boxes = {}) {
    tracks.follow(boxes, now += 100ms, 1s);
    Format format{};
    format.width = 1000;
    format.planes[0].height = 600;
    RegionList list;
    list.begin_frame({}, format);
    tracks.add_held(list);
    Places places;
    for (const Outline& outline : list.finish().outlines) places.push_back(outline.reach);
    return places;
  }

  BoxTracks tracks;
  BoxTracks::Time now{};
};

TEST_F(Tracks, ABoxStaysForTheHoldAndNoLonger) {
  EXPECT_EQ(next({{10, 20, 30, 40}}), Places{});
  for (int frame = 0; frame < 10; ++frame) EXPECT_EQ(next(), (Places{{10, 20, 40, 60}}));
  EXPECT_EQ(next(), Places{});
}

TEST_F(Tracks, AHeldBoxGrowsAlongItsWay) {
  next({{100, 100, 50, 50}});
  next({{110, 95, 50, 50}});
  EXPECT_EQ(next(), (Places{{110, 90, 170, 145}}));
  EXPECT_EQ(next(), (Places{{110, 85, 180, 145}}));
}

TEST_F(Tracks, AFollowedBoxLeavesNoTrail) {
  for (int frame = 0; frame < 40; ++frame)
    EXPECT_EQ(next({{20 * frame, 5 * frame, 60, 60}}), Places{});
}

TEST_F(Tracks, ABoxIsTakenOverWhereItWouldHaveGone) {
  next({{100, 100, 50, 50}});
  next({{120, 100, 50, 50}});
  for (int frame = 0; frame < 5; ++frame) next();
  EXPECT_EQ(next({{240, 100, 50, 50}}), Places{});
}

TEST_F(Tracks, AMissedBoxStaysBesideOneThatIsFound) {
  next({{100, 100, 50, 50}, {120, 100, 50, 50}});
  EXPECT_EQ(next({{120, 100, 50, 50}}), (Places{{100, 100, 150, 150}}));
}

TEST_F(Tracks, ASmallBoxDoesNotEndALargeOne) {
  next({{100, 100, 200, 200}});
  EXPECT_EQ(next({{150, 150, 30, 30}}), (Places{{100, 100, 300, 300}}));
}

TEST_F(Tracks, ScalingRoundsOutwards) {
  next({{101, 101, 50, 50}});
  tracks.scale(0.5, 2);
  EXPECT_EQ(next(), (Places{{50, 202, 76, 302}}));
}

TEST_F(Tracks, PastTheLimitMoreIsHeldAndInTheEndNothing) {
  Dice dice(1);
  std::vector<Area> once;
  for (int frame = 0; frame < 6; ++frame) {
    std::vector<Area> boxes;
    boxes.reserve(1000);
    for (int box = 0; box < 1000; ++box)
      boxes.push_back({box % 100 * 10, frame * 100 + box / 100 * 10, dice.between(1, 8), 3});
    next(boxes);
    once.insert(once.end(), boxes.begin(), boxes.end());
  }
  const Places held = next();
  EXPECT_LE(std::ssize(held), kMostRectangles);
  for (const Area& box : once) {
    ASSERT_TRUE(std::ranges::any_of(held, [&](const Rectangle& place) {
      return place.left <= box.x && place.top <= box.y && place.right >= box.x + box.width &&
             place.bottom >= box.y + box.height;
    }));
  }
  for (int frame = 0; frame < 10; ++frame) next();
  EXPECT_EQ(next(), Places{});
}

}  // namespace
}  // namespace cufilters::test
