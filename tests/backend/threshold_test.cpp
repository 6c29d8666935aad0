// SPDX-License-Identifier: LGPL-2.1-or-later
// What cuthreshold promises beyond every_filter_test.cpp.
#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <vector>

#include "tests/backend/fixture.h"
#include "tests/support/histograms.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

using Thresholding = HardwareTest;

TEST_P(Thresholding, FindsOtsusLevelAtFullDepth) {
  for (const char* format : {"P010_10LE", "I420_12LE", "GRAY16_LE"}) {
    for (const auto& [name, input] : awkward_histograms({format, 333, 201})) {
      SCOPED_TRACE(name);
      EXPECT_EQ(
          count_levels(panel_.check(ThresholdSettings{}, input).components.at(Component::luma)), 2);
    }
  }
}

// Their sums outgrow 32 bits, and their products 64.
TEST_P(Thresholding, FindsOtsusLevelAmongAMillionBrightSamples) {
  const VideoInfo info("GRAY16_LE", 1280, 800);
  panel_.check(ThresholdSettings{}, noise(info));
  panel_.check(ThresholdSettings{}, ramp(info, 65500, 65535));
}

TEST_P(Thresholding, TakesTheLowerOfTwoEqualLevels) {
  for (const char* format : {"GRAY8", "GRAY16_LE"}) {
    const VideoInfo info(format, 3, 1);
    const int white = info.white();
    for (const int step : {1, white / 2}) {
      const Picture shown = panel_.check(ThresholdSettings{}, ramp(info, 1, 1 + 2 * step));
      EXPECT_EQ(shown.components.at(Component::luma).values(), std::vector({0, white, white}))
          << format << ", " << step;
    }
  }
}

TEST_P(Thresholding, AdaptsAtEveryKindOfRadius) {
  constexpr std::array kEveryBorder{Border::replicate, Border::inside, Border::mirror,
                                    Border::black,     Border::wrap,   Border::reflect};
  std::size_t turn = 0;
  for (const int radius : {1, 2, 3, 15, 1024}) {
    for (const char* format : {"GRAY8", "GRAY16_LE", "P010_10LE", "RGB"}) {
      const VideoInfo info(format, radius > 15 ? 90 : 531, radius > 15 ? 40 : 70);
      // With an offset of 0 and few levels, a mean that is rounded wrongly shows.
      const Picture grain = noise(info, radius);
      const Picture few_levels = make_picture(info, [&](Component component, int x, int y) {
        return info.format->max_value() - grain.components.at(component).at(x, y) % 4;
      });
      ThresholdSettings settings{.method = ThresholdMethod::adaptive, .radius = radius};
      panel_.check(with_border(settings, in_turn(kEveryBorder, turn++)), smooth(info));
      settings.offset = 0;
      panel_.check(with_border(settings, in_turn(kEveryBorder, turn)), few_levels);
    }
  }
}

TEST_P(Thresholding, AdaptsToUnevenLight) {
  const VideoInfo info("GRAY8", 240, 60);
  const auto is_ink = [](int x, int y) { return x % 12 == 5 || y % 12 == 5; };
  const Picture page = make_picture(
      info, [&](Component, int x, int y) { return 50 + 3 * x / 4 - (is_ink(x, y) ? 30 : 0); });
  const Picture print =
      make_picture(info, [&](Component, int x, int y) { return is_ink(x, y) ? 0 : 255; });
  const ThresholdSettings settings{.method = ThresholdMethod::adaptive};
  EXPECT_EQ(first_difference(panel_.check(settings, page), print), std::nullopt);
}

INSTANTIATE_TEST_SUITE_P(, Thresholding, all_hardware(), testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
