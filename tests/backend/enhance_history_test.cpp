// SPDX-License-Identifier: LGPL-2.1-or-later
// cuenhance carries its peak from frame to frame.
#include <gtest/gtest.h>

#include "tests/backend/fixture.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

using EnhanceHistory = HardwareTest;

/// With a wide ramp and strong sharpening, any change in the peak shows in the result.
EnhanceSettings revealing(double stability) {
  return {.passes = 2, .stability = stability, .threshold = 0.5, .softness = 1, .amount = 4};
}

Picture woven(const Picture& top, const Picture& bottom) {
  return make_picture(top.info, [&](Component component, int x, int y) {
    return (y % 2 == 0 ? top : bottom).components.at(component).at(x, y);
  });
}

TEST_P(EnhanceHistory, FollowsChangingContrast) {
  for (const char* format : kFrameKinds) {
    const VideoInfo info(format, 70, 41);
    for (const double stability : {0.0, 0.5, 0.8, 0.99}) {
      panel_.check(revealing(stability), smooth(info));
      for (const double contrast : {0.2, 0.0, 0.3, 1.0, 0.1}) {
        panel_.check_next(revealing(stability), smooth(info, 2, contrast));
      }
    }
  }
}

TEST_P(EnhanceHistory, KeepsOnePeakForEachParity) {
  for (const char* format : kFrameKinds) {
    const VideoInfo info(format, 70, 41, Range::usual, Scan::interlaced);
    const Picture strong = smooth(info);
    const Picture faint = smooth(info, 2, 0.2);
    panel_.check(revealing(0.8), woven(strong, faint));
    panel_.check_next(revealing(0.8), woven(strong, faint));
    panel_.check_next(revealing(0.8), woven(faint, strong));
    panel_.check_next(revealing(0.8), woven(faint, faint));
  }
}

TEST_P(EnhanceHistory, CountsUntilItIsForgotten) {
  const VideoInfo info("GRAY8", 70, 41);
  const Picture faint = smooth(info, 2, 0.2);
  const Picture alone = panel_.check(revealing(0.8), faint);

  panel_.check(revealing(0.8), smooth(info));
  EXPECT_NE(first_difference(panel_.check_next(revealing(0.8), faint), alone), std::nullopt);
  EXPECT_EQ(first_difference(panel_.check(revealing(0.8), faint), alone), std::nullopt);
}

TEST_P(EnhanceHistory, SurvivesNewSettings) {
  const VideoInfo info("RGB", 70, 41);
  EnhanceSettings settings = revealing(0.9);
  panel_.check(settings, smooth(info));
  for (const int passes : {16, 0, 5}) {
    settings.passes = passes;
    settings.stability -= 0.2;
    panel_.check_next(settings, smooth(info, passes, 0.3));
  }
}

TEST_P(EnhanceHistory, RecoversAfterThePeakHasDecayedToNothing) {
  const VideoInfo info("GRAY8", 20, 9);
  panel_.check(revealing(0.1), noise(info));
  for (int frame = 0; frame < 60; ++frame) panel_.check_next(revealing(0.1), flat(info, 90));
  panel_.check_next(revealing(0.1), smooth(info));
}

INSTANTIATE_TEST_SUITE_P(, EnhanceHistory, all_hardware(), testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
