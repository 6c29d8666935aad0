// SPDX-License-Identifier: LGPL-2.1-or-later
// Large windows on frames of several tiles, where what a back end does can depend on the picture.
#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <vector>

#include "tests/backend/fixture.h"
#include "tests/filters/filter.h"
#include "tests/support/kernels.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

using LargeWindows = HardwareTest;

/// Back ends that share out the work in different ways, or use different methods altogether.
class LargeWindowsAtScale : public HardwareTest {
 protected:
  void SetUp() override {
    if (GetParam() == Hardware::cuda) return HardwareTest::SetUp();
    panel_.add_cpu(1);
    panel_.add_cpu(3);
  }
};

/// Values that spread over the whole range, that crowd into a few levels, and both at once.
std::vector<Picture> spread_and_crowded(const VideoInfo& info) {
  const int max_value = info.format->max_value();
  const Picture grain = noise(info);
  const Picture half_flat = make_picture(info, [&](Component component, int x, int y) {
    return (x / 23 + y / 31) % 2 == 0 ? max_value / 2 : grain.components.at(component).at(x, y);
  });
  return {
      grain,     binary_noise(info), smooth(info), smooth(info, 2, 0.02), smooth(info, 3, 0.001),
      half_flat, all_max(info)};
}

TEST_P(LargeWindows, MedianMatchesHoweverTheValuesSpread) {
  constexpr std::array kSettings{MedianSettings{.radius = 20, .radius_y = 19},
                                 MedianSettings{.radius = 45, .radius_y = 3, .percentile = 100},
                                 MedianSettings{.radius = 2, .radius_y = 70, .percentile = 0},
                                 MedianSettings{.radius = 16, .percentile = 90}};
  std::size_t turn = 0;
  for (const char* format : {"GRAY8", "P010_10LE", "GRAY16_LE"}) {
    for (const Picture& input : spread_and_crowded({format, 90, 70})) {
      panel_.check(with_border(in_turn(kSettings, turn), in_turn(kBorders, turn)), input);
      ++turn;
    }
  }
}

TEST_P(LargeWindowsAtScale, MedianGivesTheSameBytesHoweverTheValuesSpread) {
  std::size_t turn = 0;
  for (const char* format : {"GRAY8", "RGBA", "P010_10LE", "I420_12LE", "GRAY16_LE"}) {
    for (const Picture& input : spread_and_crowded({format, 270, 150})) {
      for (const MedianSettings settings : {MedianSettings{.radius = 9},
                                            {.radius = 39, .radius_y = 40, .percentile = 10},
                                            {.radius = 127, .radius_y = 100},
                                            {.radius = 60, .radius_y = 127, .percentile = 95}}) {
        panel_.check_agreement(with_border(settings, in_turn(kBorders, turn++)), input);
      }
    }
  }
}

TEST_P(LargeWindows, SmallMediansMatchAcrossTiles) {
  std::size_t turn = 0;
  for (const char* format : {"GRAY8", "NV24", "RGB", "BGRA", "P012_LE", "Y444_10LE", "GRAY16_LE"}) {
    for (const int radius : {2, 3, 4}) {
      const VideoInfo info(format, 37, 251);
      // Few values tie in their upper bits, and leave the lower ones to decide.
      for (const Picture& input : {noise(info), smooth(info, 2, 0.02)})
        panel_.check(with_border(MedianSettings{.radius = radius}, in_turn(kBorders, turn++)),
                     input);
    }
  }
}

// The GPU gives a block more rows of a larger frame, and more columns for a longer kernel.
TEST_P(LargeWindowsAtScale, LongSeparableKernelsGiveTheSameBytesOnTallFrames) {
  const ConvolveSettings longest{.horizontal = lopsided_taps(255), .vertical = lopsided_taps(21)};
  std::size_t turn = 0;
  for (const char* format : {"GRAY16_LE", "P010_10LE", "RGB", "BGRA"}) {
    for (const int height : {1031, 1543, 2053}) {
      const Picture input = noise({format, 601, height});
      for (const Settings& settings :
           std::vector<Settings>{BlurSettings{.sigma = 7.5}, SharpenSettings{.sigma = 8},
                                 LaplacianSettings{.sigma = 2.5}, longest}) {
        panel_.check_agreement(with_border(settings, in_turn(kBorders, turn++)), input);
      }
    }
  }
}

TEST_P(LargeWindows, SmallBoxesMatchOnRowsOfWholeWords) {
  for (const VideoInfo& info : {VideoInfo("GRAY8", 8, 8), {"GRAY8", 264, 43}}) {
    for (const Picture& input : {noise(info), all_max(info)}) {
      for (const Border border : kBorders) {
        for (const int radius : {2, 3})
          panel_.check(with_border(BoxBlurSettings{.radius = radius}, border), input);
      }
    }
  }
}

TEST_P(LargeWindows, EachSmallBoxRoundsItsLargestSumsRightly) {
  const VideoInfo info("GRAY8", 150, 40);
  const Picture grain = noise(info);
  // From left to right, ever more samples are one level below white.
  const Picture nearly_white = make_picture(info, [&](Component component, int x, int y) {
    return grain.components.at(component).at(x, y) * info.width < 255 * x ? 254 : 255;
  });
  for (int radius = 0; radius <= 6; ++radius) {
    for (int radius_y = 0; radius_y <= 6; ++radius_y)
      panel_.check(BoxBlurSettings{.radius = radius, .radius_y = radius_y}, nearly_white);
  }
}

TEST_P(LargeWindowsAtScale, BoxGivesTheSameBytesOnLongRows) {
  constexpr std::array kBoxBorders{Border::replicate, Border::mirror, Border::reflect,
                                   Border::wrap,      Border::black,  Border::inside};
  std::size_t turn = 0;
  for (const char* format : kPlaneKinds) {
    const Picture input = noise({format, 4501, 70});
    for (const int radius : {2, 15, 16, 90, 91, 255, 256, 724, 1024}) {
      panel_.check_agreement(
          with_border(BoxBlurSettings{.radius = radius}, in_turn(kBoxBorders, turn++)), input);
    }
  }
}

TEST_P(LargeWindowsAtScale, WideGaussianMatchesOnStepEdgesAndGratings) {
  std::size_t turn = 0;
  for (const char* format : {"GRAY8", "GRAY16_LE"}) {
    const VideoInfo info(format, 150, 130);
    // At each of these sigmas the grid has just become coarser, and the error is at its largest.
    for (const double sigma : {8.01, 12.0, 24.0, 48.0}) {
      for (const int side : {1, 2, 5, 9, 17, 75}) {
        const Picture squares = make_picture(info, [&](Component, int x, int y) {
          return (x / side + y / 75) % 2 * info.format->max_value();
        });
        panel_.check(with_border(BlurSettings{.sigma = sigma}, in_turn(kBorders, turn++)), squares);
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, LargeWindows, all_hardware(), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, LargeWindowsAtScale, all_hardware(), testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
