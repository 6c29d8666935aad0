// SPDX-License-Identifier: LGPL-2.1-or-later
// curedact in boxes. The tests of every filter have it on whole frames.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "tests/backend/fixture.h"
#include "tests/filters/filter.h"
#include "tests/reference/redaction.h"
#include "tests/reference/regions.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

class Redaction : public HardwareTest {
 public:
  Picture check(const RedactSettings& settings, const Picture& input,
                const std::vector<Area>& boxes, Placement placement = kAligned) {
    return panel_.check_confined(settings, {.areas = boxes}, input,
                                 redacted(settings, input, boxes), placement);
  }

  const std::vector<RedactSettings> styles{
      {}, {.style = Redact::Style::pixelate}, {.style = Redact::Style::fill, .color = 0xFF3080F0}};
};

TEST_P(Redaction, MatchesInEveryFormat) {
  // Odd edges, overlap, half off the frame, and two that share a chroma sample.
  const std::vector<Area> boxes{{3, 1, 29, 16}, {8, 5, 30, 7}, {-15, 11, 28, 40},
                                {38, 7, 1, 5},  {39, 7, 2, 4}, {56, -9, 30, 30}};
  std::size_t turn = 0;
  for (const VideoFormat& format : all_formats()) {
    for (const Scan scan : {Scan::progressive, Scan::interlaced}) {
      for (const RedactSettings& settings : styles) {
        check(settings,
              noise({format.name, 69 + static_cast<int>(turn % 2), 26 + static_cast<int>(turn % 5),
                     Range::usual, scan}),
              boxes);
        ++turn;
      }
    }
  }
}

TEST_P(Redaction, MatchesInRandomBoxes) {
  for (unsigned seed = 1; seed <= 150; ++seed) {
    Dice dice(seed);
    const VideoInfo info(
        dice.pick(all_formats()).name, dice.mostly_small(300), dice.mostly_small(120), Range::usual,
        dice.one_in(3) ? Scan::interlaced : Scan::progressive, dice.pick(kYuvMatrices));
    std::vector<Area> boxes(dice.mostly_small(12));
    for (Area& box : boxes) {
      box = {dice.between(-30, info.width), dice.between(-30, info.height),
             dice.mostly_small(info.width + 60), dice.mostly_small(info.height + 60)};
    }
    SCOPED_TRACE(seed);
    RedactSettings settings = dice.pick(styles);
    settings.cells = dice.mostly_small(64);
    check(settings, dice.one_in(2) ? noise(info, seed) : smooth(info, seed), boxes,
          dice.one_in(2) ? kAligned : Placement{});
  }
}

TEST_P(Redaction, TakesNoBoxAndAsManyAsAllowed) {
  std::vector<Area> boxes;
  boxes.reserve(kMostRectangles);
  for (int i = 0; i < kMostRectangles; ++i)
    boxes.push_back({i % 64 * 7, i / 64 * 9, 9 + i % 3, 11});
  check({.cells = 64}, noise({"NV12", 450, 150}), boxes);
  check({}, noise({"NV12", 450, 150}), {});
}

// Many boxes leave few of a GPU's threads to each, so these take a large one in many turns.
TEST_P(Redaction, ALargeBoxMatchesAmongManyAndUnderLongerOnes) {
  Dice dice(1);
  std::vector<Area> boxes(300, {5, 3, 620, 340});
  for (Area& box : std::span(boxes).subspan(1)) {
    box = {dice.between(0, 630), dice.between(0, 350), dice.between(1, 40), dice.between(1, 40)};
  }
  // Only a longer box lies on top of it.
  std::vector<Area> with_bars = boxes;
  for (int top = 9; top < 340; top += 37) with_bars.push_back({top, top, 630, 5 + top % 19});
  for (const Scan scan : {Scan::progressive, Scan::interlaced}) {
    const Picture input = noise({"NV12", 640, 360, Range::usual, scan});
    const Picture alone = check({}, input, boxes);
    EXPECT_NE(first_difference(check({}, input, with_bars), alone), std::nullopt);
  }
}

TEST_P(Redaction, SumsOfALargeBoxDoNotOverflow) {
  const Picture white = all_max({"GRAY16_LE", 1100, 700});
  panel_.check_confined(RedactSettings{.cells = 1}, {.areas = {{-50, -50, 2000, 900}}}, white,
                        white);
}

TEST_P(Redaction, NothingButTheCellsMeansComesThrough) {
  const Area box{10, 20, 100, 60};  // five by three cells of 20 pixels
  const Picture input = noise({"GRAY8", 128, 96});
  Picture shuffled = input;
  Plane& luma = shuffled.components.at(Component::luma);
  Dice dice(1);
  for (int y = 20; y < 80; ++y) {
    for (int x = 10; x < 110; ++x) {
      std::swap(luma.at(x, y),
                luma.at(x - (x - 10) % 20 + dice.between(0, 19), y - y % 20 + dice.between(0, 19)));
    }
  }
  for (const RedactSettings& settings : styles) {
    EXPECT_EQ(first_difference(check(settings, shuffled, {box}), check(settings, input, {box})),
              std::nullopt);
  }
}

TEST_P(Redaction, ALargeFaceIsAsWellHiddenAsASmallOne) {
  for (const int side : {32, 128, 512}) {
    const Picture face = make_picture({"GRAY8", side, side}, [&](Component, int x, int y) {
      const int column = 16 * x / side;
      return 16 * y / side == 6 && (column == 4 || column == 11) ? 40 : 200;
    });
    const Picture hidden = check({}, face, {{0, 0, side, side}});
    EXPECT_GE(std::ranges::min(hidden.components.at(Component::luma).values()), 180) << side;
  }
}

TEST_P(Redaction, InvertedItTakesTheFrameAsTheBox) {
  const std::vector<Area> spared{{9, 5, 21, 11}};
  for (const char* format : kFrameKinds) {
    const Picture input = noise({format, 61, 37});
    const Picture whole = panel_.check(RedactSettings{}, input);
    panel_.check_confined(RedactSettings{}, {.areas = spared, .inverted = true}, input,
                          confined(whole, input, spared, true));
  }
}

TEST_P(Redaction, AnEllipseShowsItsBoxsCells) {
  const Area box{7, 3, 41, 28};
  for (const char* format : kFrameKinds) {
    const Picture input = noise({format, 61, 37});
    for (const RedactSettings& settings : styles) {
      panel_.check_confined(
          settings, {.areas = {box}, .shape = Shape::ellipse}, input,
          blended(redacted(settings, input, {box}), input, ellipse_weights(input.info, box)));
    }
  }
}

TEST_P(Redaction, AFadeLeavesTheInsideWhollyHidden) {
  const Area box{20, 10, 20, 20};
  const Picture input = noise({"NV12", 61, 47});
  const RedactSettings& fill = styles.back();
  panel_.check_confined(fill, {.areas = {box}, .feather = 0.4}, input,
                        blended(redacted(fill, input, {{0, 0, 61, 47}}), input,
                                rectangle_weights(input.info, box, 8)));

  const Picture sharp = check({}, input, {box});
  Expectation expectation = unchanged(sharp);
  for (auto& [component, allowed] : expectation) {
    const int step = input.info.format->step_x(component);
    for (int y = 2 / step; y < 38 / step; ++y) {
      for (int x = 12 / step; x < 48 / step; ++x) {
        if (x * step < 20 || x * step >= 40 || y * step < 10 || y * step >= 30)
          allowed.at(x, y) = {0, 255};
      }
    }
  }
  panel_.check_confined(RedactSettings{}, {.areas = {box}, .feather = 0.4}, input, expectation);
}

INSTANTIATE_TEST_SUITE_P(, Redaction, all_hardware(), testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
