// SPDX-License-Identifier: LGPL-2.1-or-later
// cudenoise on moving pictures, which reach the steps that single frames do not.
#include <gtest/gtest.h>

#include "tests/backend/fixture.h"
#include "tests/support/footage.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

constexpr std::array kQualities{DenoiseQuality::fast, DenoiseQuality::normal, DenoiseQuality::best};

class DenoiseHistory : public HardwareTest {
 protected:
  static Picture frame_of(const VideoInfo& info, int index, double speed = 1, int shot = 0) {
    return with_grain(footage(info, index * speed, shot), 0.03, index);
  }

  void check_clip(const DenoiseSettings& settings, const VideoInfo& info, int frames,
                  double speed = 1) {
    panel_.check(settings, frame_of(info, 0));
    for (int index = 1; index < frames; ++index) {
      panel_.check_next(settings, frame_of(info, index, speed));
    }
  }
};

TEST_P(DenoiseHistory, MatchesInEveryFormat) {
  std::size_t turn = 0;
  for (const VideoFormat& format : all_formats()) {
    check_clip({.quality = in_turn(kQualities, turn++)}, {format.name, 43, 27}, 3);
  }
}

TEST_P(DenoiseHistory, MatchesAcrossBlocksWithSlowAndFastMotion) {
  check_clip({.quality = DenoiseQuality::fast}, {"NV12", 301, 135}, 3, 9);
  check_clip({}, {"P010_10LE", 280, 131}, 4, -3);
  check_clip({.quality = DenoiseQuality::best}, {"GRAY8", 249, 241}, 3, 0.1);
}

TEST_P(DenoiseHistory, MatchesAtEverySize) {
  for (int width = 1; width <= 66; ++width) {
    check_clip({.quality = in_turn(kQualities, width)}, {"I420", width, 1 + width * 7 % 20}, 2);
  }
  for (const int side : {56, 60, 61, 112, 120, 121}) {
    check_clip({}, {"GRAY8", side, side}, 2);
    check_clip({.quality = DenoiseQuality::best}, {"GRAY8", side + 128, 9}, 2);
  }
  check_clip({}, {"GRAY8", kMaxFrameSide, 2}, 2);
  check_clip({}, {"GRAY8", 1, kMaxFrameSide}, 2);
}

TEST_P(DenoiseHistory, KeepsAPastForEachField) {
  for (const int height : {1, 2, 3, 54}) {
    check_clip({}, {"NV12", 70, height, Range::usual, Scan::interlaced}, 3);
  }
}

TEST_P(DenoiseHistory, MatchesThroughCutsFlatFramesAndNewSettings) {
  const VideoInfo info("NV12", 96, 64);
  check_clip({}, info, 8);
  int index = 0;
  for (const DenoiseSettings& settings : {DenoiseSettings{},
                                          {.strength = 2},
                                          {.quality = DenoiseQuality::best},
                                          {.noise_level = 0.1},
                                          {.chroma_strength = 0},
                                          {.temporal = false},
                                          {.strength = 0},
                                          {}}) {
    panel_.check_next(settings, frame_of(info, index++, 1, 1));
    panel_.check_next(settings, frame_of(info, index++, 1, 1));
  }
  for (const Picture& picture : {all_zero(info), all_zero(info), flat(info, 90), flat(info, 90)}) {
    EXPECT_EQ(first_difference(panel_.check_next(DenoiseSettings{}, picture), picture),
              std::nullopt);
  }
  panel_.check_next(DenoiseSettings{}, frame_of(info, 0));
}

TEST_P(DenoiseHistory, MatchesThroughRepeatsAndChangesOfOneSample) {
  for (const char* format : {"I420", "RGB"}) {
    const VideoInfo info(format, 270, 70);
    check_clip({}, info, 3);
    const Picture held = frame_of(info, 2);
    panel_.check_next(DenoiseSettings{}, held);
    panel_.check_next(DenoiseSettings{.strength = 2}, held);
    const auto& last = *held.components.rbegin();
    panel_.check_next(DenoiseSettings{}, make_picture(info, [&](Component component, int x, int y) {
                        const bool changes = component == last.first &&
                                             x == last.second.width() - 1 &&
                                             y == last.second.height() - 1;
                        return held.components.at(component).at(x, y) ^ (changes ? 1 : 0);
                      }));
  }
}

TEST_P(DenoiseHistory, DoesNotOverflowAtTheLimits) {
  for (const char* format : {"GRAY16_LE", "RGBA64_LE"}) {
    const VideoInfo info(format, 40, 33);
    for (const DenoiseSettings& settings :
         {DenoiseSettings{4, 4, 0.5, true, DenoiseQuality::best}, {.strength = 1e-300}, {}}) {
      panel_.check(settings, binary_noise(info));
      for (const unsigned seed : {1, 2, 3}) panel_.check_next(settings, binary_noise(info, seed));
    }
  }
}

TEST_P(DenoiseHistory, GivesTheSameBytesForAThousandFrames) {
  const VideoInfo info("NV12", 72, 40);
  for (int index = 0; index < 1000; ++index) {
    const int swaying = std::abs(index % 60 - 30);
    panel_.check_next_agreement(DenoiseSettings{}, with_grain(footage(info, swaying), 0.03, index));
  }
}

TEST_P(DenoiseHistory, GivesTheSameBytesAt1080p) {
  Panel panel;
  panel.add_cpu(1);
  GetParam() == Hardware::cuda ? panel.add_cuda() : panel.add_cpu(3);
  for (int index = 0; index < 4; ++index) {
    panel.check_next_agreement(DenoiseSettings{.quality = in_turn(kQualities, index)},
                               frame_of({"NV12", 1920, 1080}, index, 5));
  }
}

INSTANTIATE_TEST_SUITE_P(, DenoiseHistory, all_hardware(), testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
