// SPDX-License-Identifier: LGPL-2.1-or-later
// What cudenoise does for a picture, judged against the clean one.
#include <cmath>

#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/support/footage.h"

namespace cufilters::test {
namespace {

class Denoising : public ElementTest {
 public:
  static constexpr double kGrain = 0.04;

  /// Plays the frames up to `end`, and returns what is left of the noise in the last, as a share.
  double play(Harness& harness, int end, double grain = kGrain,
              Component component = Component::luma) {
    double left = 0;
    for (; frame < end; ++frame) {
      const Picture clean = footage(info, frame * speed);
      left =
          deviation_between(harness.result_of(with_grain(clean, grain, frame)), clean, component);
    }
    return left / grain;
  }

  double left_by(const std::string& properties, Component component = Component::luma) {
    Harness harness("cudenoise " + properties, hardware());
    frame = 0;
    return play(harness, 8, kGrain, component);
  }

  static double noise_level(const Harness& harness) {
    GstStructure* taken = nullptr;
    g_object_get(harness.filter(), "stats", &taken, nullptr);
    const Owned<GstStructure> stats(taken);
    gdouble level = -1;
    EXPECT_TRUE(gst_structure_get_double(taken, "noise-level", &level));
    return level;
  }

  VideoInfo info{"GRAY8", 160, 96};
  double speed = 1;
  int frame = 0;
};

TEST_P(Denoising, RemovesMostOfTheNoiseAndMoreWithMoreTime) {
  const double alone = left_by("temporal=false");
  const double fast = left_by("quality=fast");
  const double normal = left_by("");
  EXPECT_LT(alone, 0.55);
  EXPECT_LT(fast, 0.85 * alone);
  EXPECT_LT(normal, fast);
  EXPECT_LT(left_by("quality=best"), normal);
  EXPECT_NEAR(left_by("noise-level=0.04"), normal, 0.02);
  EXPECT_GT(left_by("strength=0.5"), 1.5 * normal);
}

TEST_P(Denoising, DoesAsWellAtAnyDepthAndOnColour) {
  const double in_bytes = left_by("");
  info = {"P010_10LE", 160, 96};
  EXPECT_NEAR(left_by(""), in_bytes, 0.02);
  EXPECT_LT(left_by("", Component::cb), 0.35);
  EXPECT_GT(left_by("chroma-strength=0", Component::cb), 0.95);
  info = {"RGB", 160, 96};
  EXPECT_LT(left_by("", Component::green), 0.3);
}

TEST_P(Denoising, LeavesCleanVideoAlone) {
  Harness harness("cudenoise", hardware());
  constexpr double kNoGrain = 1e-9;
  const double psnr = -20 * std::log10(play(harness, 6, kNoGrain) * kNoGrain);
  EXPECT_GT(psnr, 50);
}

TEST_P(Denoising, ReportsTheNoiseAndFollowsItWithinSixteenFrames) {
  Harness harness("cudenoise", hardware());
  EXPECT_EQ(noise_level(harness), 0);
  for (const double grain : {0.02, 0.08, 0.015}) {
    play(harness, frame + 16, grain);
    EXPECT_NEAR(noise_level(harness), grain, 0.12 * grain);
  }
}

TEST_P(Denoising, ReportsTheNoiseOfRgbAsNoiseLevelTakesIt) {
  info = {"BGRx", 160, 96};
  Harness harness("cudenoise", hardware());
  play(harness, 6, kGrain, Component::red);
  EXPECT_NEAR(noise_level(harness), kGrain, 0.12 * kGrain);
}

TEST_P(Denoising, IsNotFooledByBarsClippingOrAClock) {
  info = {"GRAY8", 160, 200};
  Harness harness("cudenoise", hardware());
  for (; frame < 8; ++frame) {
    const Picture noisy = with_grain(footage(info, frame), kGrain, frame);
    harness.result_of(make_picture(info, [&](Component component, int x, int y) {
      if (y < 51 || y >= 149) return 16;
      if (x < 50 && y < 67) return (x / 2 + y / 3) % 3 == 0 ? 235 : 60;
      return x > 120 && y > 110 ? 255 : noisy.components.at(component).at(x, y);
    }));
  }
  EXPECT_NEAR(noise_level(harness), kGrain, 0.15 * kGrain);
}

TEST_P(Denoising, TakesTheFrameAfterACutAlone) {
  Harness harness("cudenoise", hardware());
  play(harness, 6);
  const Picture next = with_grain(footage(info, 0, 1), kGrain, 99);
  EXPECT_TRUE(is_filtered(harness.result_of(next), DenoiseSettings{.temporal = false}, next));
}

TEST_P(Denoising, ForgetsAtASeekButNotAtADroppedFrame) {
  Harness harness("cudenoise", hardware());
  const double settled = play(harness, 8);
  ++frame;
  EXPECT_LT(play(harness, 10), 1.1 * settled);

  harness.send(gst_event_new_flush_start());
  harness.send(gst_event_new_flush_stop(TRUE));
  harness.send_segment();
  const Picture next = with_grain(footage(info, frame), kGrain, frame);
  EXPECT_TRUE(is_filtered(harness.result_of(next), DenoiseSettings{.temporal = false}, next));
}

TEST_P(Denoising, GivesARepeatedFrameTheSameResultAndGoesOnAsWithoutIt) {
  info = {"NV12", 160, 96};
  Harness plain("cudenoise", hardware());
  Harness repeating("cudenoise", hardware());
  for (; frame < 5; ++frame) {
    const Picture noisy = with_grain(footage(info, frame), kGrain, frame);
    const Picture wanted = plain.result_of(noisy);
    for (int copy = 0; copy < 3; ++copy) {
      EXPECT_EQ(first_difference(repeating.result_of(noisy), wanted), std::nullopt);
    }
  }
}

TEST_P(Denoising, KeepsAStillSceneSteady) {
  speed = 0;
  Harness harness("cudenoise", hardware());
  play(harness, 16);
  const auto next = [&] {
    return harness.result_of(with_grain(footage(info, 0), kGrain, frame++));
  };
  const Picture first = next();
  EXPECT_LT(deviation_between(next(), first, Component::luma), 0.15 * kGrain);
}

INSTANTIATE_TEST_SUITE_P(, Denoising, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
