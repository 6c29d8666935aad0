// SPDX-License-Identifier: LGPL-2.1-or-later
// What culevels promises beyond every_filter_test.cpp.
#include "tests/reference/levels.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <vector>

#include "tests/backend/fixture.h"
#include "tests/filters/drawing_cases.h"
#include "tests/reference/regions.h"
#include "tests/support/histograms.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

constexpr std::array kGrayFormats{"GRAY8", "GRAY16_LE", "GRAY16_BE"};
constexpr std::array kLevelsOutputs{"NV12", "I420", "RGBA", "GRAY8"};

using Stretching = HardwareTest;

TEST_P(Stretching, ConvertsEachGrayToEachOutput) {
  std::size_t turn = 0;
  for (const char* from : kGrayFormats) {
    for (const char* to : kLevelsOutputs) {
      for (const Colormap colormap : kColormaps) {
        const LevelsConversion settings{{.gamma = turn % 2 == 0 ? 1 : 1.8, .colormap = colormap},
                                        to};
        const Range range = turn++ % 4 == 0 ? Range::limited : Range::full;
        panel_.check(settings, smooth({from, 141, 37, range}));
        panel_.check_next(settings, thermal_noise({from, 141, 37, range}));
        for (int height = 1; height <= 7; ++height) {
          panel_.check(settings, noise({from, height, height, range, Scan::interlaced}), {});
        }
      }
    }
  }
}

TEST_P(Stretching, ColoursATallFrameInBt709) {
  for (const Scan scan : {Scan::progressive, Scan::interlaced}) {
    panel_.check(LevelsConversion{{.colormap = Colormap::inferno}, "NV12"},
                 thermal_noise({"GRAY16_LE", 70, 580, Range::usual, scan}));
  }
}

TEST_P(Stretching, FindsPercentilesExactly) {
  for (const char* format : {"GRAY8", "GRAY16_LE", "P010_10LE"}) {
    for (const auto& [name, input] : awkward_histograms({format, 211, 97})) {
      SCOPED_TRACE(name);
      // These gammas are steep at lo and at hi, so that an error of one level shows.
      panel_.check(LevelsSettings{.min_span = 1, .gamma = 10}, input);
      panel_.check(LevelsSettings{.low = 33.3, .high = 91, .min_span = 1, .gamma = 0.1}, input);
      panel_.check(LevelsSettings{.low = 50, .high = 50, .min_span = 2}, input);
    }
  }
}

TEST_P(Stretching, FindsPercentilesThatAFewRowsWouldMiss) {
  for (int odd_row = 0; odd_row < 16; ++odd_row) {
    const Picture plain = thermal_noise({"GRAY16_LE", 130, 64});
    const Picture input = make_picture(plain.info, [&](Component luma, int x, int y) {
      const bool sticks_out = y % 16 == odd_row && x < 8;
      return sticks_out ? x % 2 * 60000 + x + y : plain.components.at(luma).at(x, y);
    });
    panel_.check(LevelsSettings{.min_span = 1, .gamma = 10}, input);
  }
}

TEST_P(Stretching, CountsAMillionEqualSamples) {
  Picture input = flat({"GRAY16_LE", 1280, 800}, 40000);
  for (int x = 0; x < 1280; ++x) input.components.at(Component::luma).at(x, 799) = 39360 + x;
  panel_.check(LevelsSettings{.low = 0.05, .high = 99.95}, input);
}

TEST_P(Stretching, IsNotThrownByHotOrDeadPixels) {
  const Picture clean = thermal_noise({"GRAY16_LE", 160, 120});
  Picture faulty = clean;
  for (int y = 0; y < 120; ++y) faulty.components.at(Component::luma).at(y, y) = y % 2 * 65535;
  const LevelsConversion settings{{}, "GRAY8"};
  const Plane wanted = panel_.check(settings, clean).components.at(Component::luma);
  const Plane shown = panel_.check(settings, faulty).components.at(Component::luma);
  int largest_change = 0;
  for (int y = 0; y < 120; ++y) {
    for (int x = 0; x < 160; ++x) {
      if (x == y) continue;
      largest_change = std::max(largest_change, std::abs(shown.at(x, y) - wanted.at(x, y)));
    }
  }
  EXPECT_LE(largest_change, 8);
  EXPECT_GT(count_levels(shown), 240);
}

TEST_P(Stretching, LeavesABlankWallCalmAndMidGray) {
  const VideoInfo info("GRAY16_LE", 64, 48);
  for (const int level : {0, 7700, 65533}) {
    const Picture wall =
        make_picture(info, [&](Component, int x, int y) { return level + (x * 7 + y) % 3; });
    const Plane shown =
        panel_.check(LevelsConversion{{}, "GRAY8"}, wall).components.at(Component::luma);
    // One level is a 32nd of the range.
    EXPECT_NEAR(std::ranges::min(shown.values()), 120, 1) << level;
    EXPECT_NEAR(std::ranges::max(shown.values()), 135, 1) << level;
  }
}

TEST_P(Stretching, KeepsEveryLevel) {
  const Picture input = ramp({"GRAY16_LE", 335, 2}, 7500, 7834);
  const Plane shown =
      panel_.check(LevelsSettings{.low = 0, .high = 100}, input).components.at(Component::luma);
  EXPECT_EQ(count_levels(shown), 335);
  EXPECT_EQ(shown.at(0, 0), 0);
  EXPECT_EQ(shown.at(334, 0), 65535);
}

TEST_P(Stretching, DoesNotFlickerWithABlinkingLamp) {
  const Picture dark = ramp({"GRAY8", 100, 20}, 20, 80);
  const Picture lit = confined(flat(dark.info, 200), dark, {{40, 0, 10, 10}});
  const auto largest_step = [&](const LevelsSettings& settings) {
    const auto wall_in = [](const Picture& shown) {
      return shown.components.at(Component::luma).at(70, 15);
    };
    int last = wall_in(panel_.check(settings, lit));
    int largest = 0;
    for (int frame = 0; frame < 20; ++frame) {
      const int wall = wall_in(panel_.check_next(settings, frame % 2 == 0 ? dark : lit));
      largest = std::max(largest, std::abs(wall - last));
      last = wall;
    }
    return largest;
  };
  EXPECT_GT(largest_step({.stability = 0}), 100);
  EXPECT_LE(largest_step({}), 6);
}

TEST_P(Stretching, SteadiesANarrowRangeHighInSixteenBits) {
  const VideoInfo info("GRAY16_LE", 40, 3);
  for (const LevelsSettings& settings :
       {LevelsSettings{}, {.input_black = 0.9155}, {.input_white = 0.9165, .stability = 0.99}}) {
    panel_.check(settings, ramp(info, 60000, 60039));
    for (int frame = 1; frame < 12; ++frame) {
      panel_.check_next(settings, ramp(info, 60000 + frame, 60039 - frame % 5 * 4));
    }
  }
}

TEST_P(Stretching, GoesOnFromAnEndThatWasSetByHand) {
  const Picture input = smooth({"NV12", 70, 41}, 1, 0.4);
  panel_.check(LevelsSettings{}, input);
  panel_.check_next(LevelsSettings{.input_white = 0.9}, input);
  panel_.check_next(LevelsSettings{.input_black = 0.2}, input);
  panel_.check_next(LevelsSettings{.colormap = Colormap::inferno}, input);
}

class StretchingInRegions : public HardwareTest {
 public:
  /// `weights` are those of `regions` before they are inverted.
  Picture check(const LevelsConversion& settings, const Picture& input, const Confinement& regions,
                const Signal& weights) {
    histories_ = {};
    return panel_.check_confined(settings, regions, input,
                                 expect(settings, input, regions.inverted, weights));
  }

  Picture check_next(const LevelsConversion& settings, const Picture& input,
                     const Confinement& regions, const Signal& weights) {
    return panel_.check_next_confined(settings, regions, input,
                                      expect(settings, input, regions.inverted, weights));
  }

  /// A pixel too many widens the range, and one too few or counted twice moves the percentiles.
  void check_both_sides(LevelsConversion settings, const VideoInfo& info, Confinement regions,
                        const Signal& weights) {
    const Picture dull = smooth(info, 1, 0.4);
    const Picture harsh = binary_noise(info);
    for (const bool inverted : {false, true}) {
      regions.inverted = inverted;
      const Picture input = make_picture(info, [&](Component component, int x, int y) {
        const bool counts = is_chroma(component) || weights.at(x, y) != (inverted ? 1 : 0);
        return (counts ? dull : harsh).components.at(component).at(x, y);
      });
      settings.low = 0;
      settings.high = 100;
      check(settings, input, regions, weights);
      settings.low = 30;
      settings.high = 70;
      check(settings, noise(info), regions, weights);
    }
  }

  static Signal weights_of(const VideoInfo& info, const std::vector<Area>& areas) {
    std::vector<Signal> each{Signal(info.width, info.height)};
    each.reserve(areas.size() + 1);
    for (const Area& area : areas) each.push_back(rectangle_weights(info, area, 0));
    return largest_of(each);
  }

  // Odd edges, overlap, and half off the frame.
  const std::vector<Area> boxes{{3, 1, 19, 12}, {8, 5, 30, 9}, {-5, 19, 8, 40}, {61, -2, 19, 7}};

 private:
  Expectation expect(const LevelsConversion& settings, const Picture& input, bool inverted,
                     const Signal& shapes) {
    const Signal weights = inverted ? one_minus(shapes) : shapes;
    const VideoInfo output = output_of(settings, input.info);
    const Expectation whole = by_field(input, output, [&](const Picture& part) {
      std::any& history = histories_.at(part.field ? part.field->parity : 0);
      return stretched_picture(settings, part, output, &weights, history);
    });
    return blended(whole, unstretched_frame(input, output), output, weights);
  }

  std::array<std::any, 2> histories_;
};

TEST_P(StretchingInRegions, MeasuresOnlyRectangles) {
  std::size_t turn = 0;
  for (const char* format : kFrameKinds) {
    for (const Scan scan : {Scan::progressive, Scan::interlaced}) {
      const VideoInfo info(format, 71, 28, Range::usual, scan);
      const Colormap colormap = turn++ % 3 == 0 ? Colormap::inferno : Colormap::gray;
      check_both_sides({{.colormap = colormap}}, info, {.areas = boxes}, weights_of(info, boxes));
    }
  }
}

TEST_P(StretchingInRegions, MeasuresRectanglesAcrossALargeFrame) {
  const VideoInfo info("GRAY16_LE", 1104, 200);
  const std::vector<Area> areas{{127, 63, 2, 2}, {255, 31, 300, 100}, {1090, 150, 50, 90}};
  check_both_sides({}, info, {.areas = areas}, weights_of(info, areas));
}

TEST_P(StretchingInRegions, MeasuresOnlyAnEllipseAndItsFade) {
  const Area circle{20, 3, 24, 24};
  for (const char* format : {"GRAY16_LE", "NV12", "RGB"}) {
    for (const Scan scan : {Scan::progressive, Scan::interlaced}) {
      const VideoInfo info(format, 71, 32, Range::usual, scan);
      check_both_sides({}, info, {.areas = {circle}, .shape = Shape::ellipse},
                       ellipse_weights(info, circle));
      check_both_sides({}, info, {.areas = {circle}, .shape = Shape::ellipse, .feather = 0.125},
                       ellipse_weights(info, circle, 3));
    }
  }
}

TEST_P(StretchingInRegions, ConvertsTheRestPlainly) {
  const Area ellipse{20, 3, 41, 22};
  std::size_t turn = 0;
  for (const char* from : kGrayFormats) {
    for (const char* to : kLevelsOutputs) {
      const VideoInfo info(from, 71, 27 + static_cast<int>(turn % 4),
                           turn % 5 == 0 ? Range::limited : Range::full,
                           turn % 3 == 0 ? Scan::interlaced : Scan::progressive);
      const LevelsConversion settings{{.colormap = in_turn(kColormaps, turn++ / 2)}, to};
      check_both_sides(settings, info, {.areas = boxes}, weights_of(info, boxes));
      check_both_sides(settings, info, {.areas = {ellipse}, .shape = Shape::ellipse},
                       ellipse_weights(info, ellipse));
    }
  }
}

TEST_P(StretchingInRegions, KeepsItsRangeOverAFrameWithoutAny) {
  const VideoInfo info("GRAY16_LE", 71, 28);
  const Area box{8, 5, 30, 19};
  const Signal none(info.width, info.height);
  for (const Shape shape : {Shape::rectangle, Shape::ellipse}) {
    const Confinement some{.areas = {box}, .shape = shape};
    const Signal weights =
        shape == Shape::ellipse ? ellipse_weights(info, box) : weights_of(info, {box});
    for (const LevelsConversion& settings : {LevelsConversion{},
                                             {{.colormap = Colormap::inferno}, "NV12"},
                                             {{.stability = 0}, "RGBA"}}) {
      check(settings, noise(info), {.shape = shape}, none);
      check_next(settings, smooth(info, 1, 0.2), some, weights);
      check_next(settings, noise(info), {.shape = shape}, none);
      check_next(settings, smooth(info, 2, 0.6), some, weights);
      check_next(settings, noise(info), {.areas = {{0, 0, 71, 28}}, .inverted = true},
                 one_minus(none));
      check_next(settings, smooth(info, 3, 0.4), some, weights);
    }
  }
}

TEST_P(StretchingInRegions, KeepsTheRangeOfAFieldThatTheyMiss) {
  const VideoInfo info("GRAY16_LE", 71, 28, Range::usual, Scan::interlaced);
  const std::vector<Area> one_line{{3, 6, 50, 1}};
  check({}, noise(info), {.areas = one_line}, weights_of(info, one_line));
  check_next({}, smooth(info, 1, 0.3), {.areas = boxes}, weights_of(info, boxes));
  check_next({}, noise(info), {.areas = one_line}, weights_of(info, one_line));
  check_next({}, smooth(info, 2, 0.6), {.areas = boxes}, weights_of(info, boxes));
}

INSTANTIATE_TEST_SUITE_P(, Stretching, all_hardware(), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, StretchingInRegions, all_hardware(), testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
