// SPDX-License-Identifier: LGPL-2.1-or-later
// Shapes, fades and masks, and the blurs that weigh their samples.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "tests/backend/fixture.h"
#include "tests/filters/filter.h"
#include "tests/reference/regions.h"
#include "tests/reference/weighted_mean.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

Mask random_mask(const Area& area, int width, int height, unsigned seed = 1) {
  Mask mask{area, width, height};
  Dice dice(seed);
  for (int index = 0; index < width * height; ++index) mask.inside.push_back(dice.between(0, 1));
  return mask;
}

class SoftRegions : public HardwareTest {
 public:
  /// Inside the regions, and outside.
  void check(const Settings& settings, const Picture& input, Confinement regions,
             const Signal& weights) {
    const Expectation whole = unchanged(panel_.check_agreement(settings, input));
    for (const bool inverted : {false, true}) {
      regions.inverted = inverted;
      Expectation expectation = blended(whole, input, inverted ? one_minus(weights) : weights);
      if (regions.source == MaskSource::alpha)
        expectation.at(Component::alpha) = unchanged(input).at(Component::alpha);
      panel_.check_confined(settings, regions, input, expectation);
    }
  }

  const BoxBlurSettings box_blur{{.filter_alpha = true}, 3};
};

TEST_P(SoftRegions, MatchesInEveryFormat) {
  const std::vector<Area> circles{{3, 1, 16, 16}, {14, 9, 20, 20}, {58, -9, 24, 24}};
  const Mask mask = random_mask({31, 5, 30, 17}, 7, 4);
  int turn = 0;
  for (const VideoFormat& format : all_formats()) {
    for (const Scan scan : {Scan::progressive, Scan::interlaced}) {
      const VideoInfo info(format.name, 69 + turn % 2, 26 + turn % 5, Range::usual, scan);
      const Picture input = noise(info, ++turn);
      check(box_blur, input, {.areas = circles, .shape = Shape::ellipse, .feather = 0.25},
            largest_of({ellipse_weights(info, circles[0], 4), ellipse_weights(info, circles[1], 5),
                        ellipse_weights(info, circles[2], 6)}));
      check(box_blur, input,
            {.areas = {circles[0]}, .source = MaskSource::segmentation, .masks = {mask}},
            largest_of({rectangle_weights(info, circles[0], 0), mask_weights(info, mask)}));
      if (const auto alpha = alpha_weights(SampleWeights::alpha, input)) {
        check(box_blur, input, {.source = MaskSource::alpha}, *alpha);
        check(box_blur, input, {.areas = {circles[1]}, .source = MaskSource::alpha},
              largest_of({*alpha, rectangle_weights(info, circles[1], 0)}));
      }
    }
  }
}

TEST_P(SoftRegions, ConfineEveryFilter) {
  const Area box{250, 40, 90, 60};
  std::size_t turn = 0;
  for (const FilterCases& filter : all_filters()) {
    if (!filter.takes_regions || !filter.regions_show_whole_result) continue;
    const VideoInfo info(in_turn(kFrameKinds, turn++), 600, 140);
    check(filter.typical.front(), noise(info), {.areas = {box}, .feather = 0.5},
          rectangle_weights(info, box, 30));
  }
}

TEST_P(SoftRegions, AnEllipseLiesWithinItsBoxAfterTheMargin) {
  const VideoInfo info("NV12", 120, 70);
  check(box_blur, noise(info),
        {.areas = {{30, 20, 50, 20}}, .margin = 0.1, .shape = Shape::ellipse},
        ellipse_weights(info, {25, 18, 60, 24}));
  check(box_blur, noise(info), {.shape = Shape::ellipse}, Signal(120, 70));
}

TEST_P(SoftRegions, AHeldEllipseCoversItsWholeWay) {
  const VideoInfo info("GRAY8", 120, 70);
  std::vector<Signal> places;
  for (int step = 0; step <= 40; ++step)
    places.push_back(ellipse_weights(info, {60 - step, 10, 21, 30}));
  check(box_blur, noise(info),
        {.areas = {{60, 10, 21, 30}}, .shape = Shape::ellipse, .sweep = {-40, 0}},
        largest_of(places));
}

TEST_P(SoftRegions, AMaskMayBeFinerThanTheFrameOrHangOffIt) {
  const VideoInfo info("I420", 50, 31);
  for (const Mask& mask : {random_mask({0, 0, 50, 31}, 50, 31), random_mask({4, 3, 11, 9}, 30, 20),
                           random_mask({-20, -9, 100, 50}, 9, 5), Mask{{5, 6, 20, 9}, 1, 1, {1}},
                           Mask{{5, 6, 20, 9}, 2, 1, {0, 0}}}) {
    check(box_blur, noise(info), {.source = MaskSource::segmentation, .masks = {mask}},
          mask_weights(info, mask));
  }
}

TEST_P(SoftRegions, AMaskMaySpanATallFrame) {
  for (const Scan scan : {Scan::progressive, Scan::interlaced}) {
    const VideoInfo info("GRAY16_LE", 45, 300, Range::usual, scan);
    for (const int rows : {7, 290, 700}) {
      const Mask mask = random_mask({2, 5, 41, 290}, 9, rows);
      check(box_blur, noise(info), {.source = MaskSource::segmentation, .masks = {mask}},
            mask_weights(info, mask));
    }
  }
}

TEST_P(SoftRegions, AMasksMarginAndFadeGrowItAllRound) {
  const VideoInfo info("GRAY8", 80, 70);
  const Mask square{{30, 25, 20, 20}, 20, 20, std::vector<std::uint8_t>(400, 1)};
  // The margin is 5 pixels, and the fade 6, from the centres of its pixels.
  const Signal weights = make_grid(80, 70, [](int x, int y) {
    const double distance = std::hypot(x - std::clamp(x, 30, 49), y - std::clamp(y, 25, 44));
    return std::round(255 * std::clamp(1 - (distance - 5) / 6, 0.0, 1.0)) / 255;
  });
  check(box_blur, noise(info),
        {.margin = 0.25, .feather = 0.2, .source = MaskSource::segmentation, .masks = {square}},
        weights);
}

using WeightedBlur = HardwareTest;

TEST_P(WeightedBlur, MatchesInEveryFormat) {
  const Area person{20, 6, 16, 16};
  const BlurSettings bell{.sigma = 3, .weights = SampleWeights::region};
  const BoxBlurSettings box{.radius = 4, .weights = SampleWeights::region};
  for (const VideoFormat& format : all_formats()) {
    const Picture input = noise({format.name, 61, 29});
    const Signal weights = one_minus(ellipse_weights(input.info, person, 4));
    const Confinement rest{
        .areas = {person}, .inverted = true, .shape = Shape::ellipse, .feather = 0.25};
    const Expectation by_bell = filter_components(bell, input, [&](const ComponentView& view) {
      return weighted_mean(view, weights, gaussian_taps(3.0 / view.step_x),
                           gaussian_taps(3.0 / view.step_y), 1);
    });
    const Expectation by_box = filter_components(box, input, [&](const ComponentView& view) {
      return weighted_mean(view, weights, Taps(8 / view.step_x + 1, 1),
                           Taps(8 / view.step_y + 1, 1), 1);
    });
    panel_.check_confined(bell, rest, input, blended(by_bell, input, weights));
    panel_.check_confined(box, rest, input, blended(by_box, input, weights));
  }
}

TEST_P(WeightedBlur, APersonLeavesNoHaloAndTakesInNoBackground) {
  const Area person{60, 20, 40, 50};
  for (const char* format : {"NV12", "RGBA", "GRAY16_LE"}) {
    const VideoInfo info(format, 160, 90);
    const Picture input = confined(flat(info, 230), flat(info, 20), {person});
    for (const Settings& settings :
         {Settings(BlurSettings{.sigma = 5, .weights = SampleWeights::region}),
          Settings(BoxBlurSettings{.radius = 12, .weights = SampleWeights::region})}) {
      for (const bool inverted : {true, false})
        panel_.check_confined(settings, {.areas = {person}, .inverted = inverted}, input, input);
    }
  }
}

TEST_P(WeightedBlur, AWideOneMatchesAcrossTiles) {
  const Picture input = smooth({"NV12", 400, 150});
  const Area person{150, 30, 90, 120};
  const BlurSettings settings{.sigma = 12, .weights = SampleWeights::region};
  for (const bool inverted : {true, false}) {
    const Signal inside = rectangle_weights(input.info, person, 0);
    const Signal weights = inverted ? one_minus(inside) : inside;
    const Expectation whole = filter_components(settings, input, [&](const ComponentView& view) {
      const Taps taps = gaussian_taps(12.0 / view.step_x);
      return weighted_mean(view, weights, taps, taps, 1);
    });
    panel_.check_confined(settings, {.areas = {person}, .inverted = inverted}, input,
                          blended(whole, input, weights));
  }
}

TEST_P(WeightedBlur, InvisibleColourDoesNotBleed) {
  const Picture logo = make_picture({"RGBA", 48, 48}, [](Component component, int x, int y) {
    const bool is_opaque = x >= 16 && x < 32 && y >= 16 && y < 32;
    return is_opaque || component == Component::green ? 255 : 0;
  });
  const Picture blurred = panel_.check(
      BlurSettings{{.filter_alpha = true}, 2, 2, Border::replicate, SampleWeights::alpha}, logo);
  for (int x = 0; x < 48; ++x) {
    if (blurred.components.at(Component::alpha).at(x, 24) == 0) continue;
    EXPECT_EQ(blurred.components.at(Component::red).at(x, 24), 255) << x;
  }
  EXPECT_EQ(blurred.components.at(Component::red).at(0, 0), 0);
}

INSTANTIATE_TEST_SUITE_P(, SoftRegions, all_hardware(), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, WeightedBlur, all_hardware(), testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
