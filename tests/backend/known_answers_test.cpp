// SPDX-License-Identifier: LGPL-2.1-or-later
// Results that can be worked out on paper. They hold the references to account, too.
#include <gtest/gtest.h>

#include <map>
#include <vector>

#include "tests/backend/fixture.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

using Row = std::vector<int>;

class KnownAnswers : public HardwareTest {
 protected:
  Row filter_row(const Settings& settings, const Row& row) {
    const VideoInfo info("GRAY8", static_cast<int>(row.size()), 1);
    const Picture input = make_picture(info, [&](Component, int x, int) { return row[x]; });
    return panel_.check(settings, input).components.at(Component::luma).values();
  }
};

TEST_P(KnownAnswers, EachBorderShowsItsOwnSamples) {
  const std::map<Border, int> sum_of_three_on_the_left{{Border::replicate, 7 + 7 + 7},
                                                       {Border::mirror, 224 + 70 + 21},
                                                       {Border::reflect, 70 + 21 + 7},
                                                       {Border::wrap, 70 + 224 + 140},
                                                       {Border::black, 0}};
  for (const auto& [border, sum] : sum_of_three_on_the_left) {
    const BoxBlurSettings box{.radius = 3, .radius_y = 0, .border = border};
    EXPECT_EQ(filter_row(box, {7, 21, 70, 224, 140})[0], (sum + 7 + 21 + 70 + 224) / 7)
        << describe(box);
  }
}

TEST_P(KnownAnswers, MeanOfTheInsideRoundsHalvesUp) {
  EXPECT_EQ(filter_row(BoxBlurSettings{.border = Border::inside}, {10, 11, 30}), Row({11, 17, 21}));
}

TEST_P(KnownAnswers, PercentilesErodeAndDilate) {
  const Row row{5, 9, 1, 7, 3};
  EXPECT_EQ(filter_row(MedianSettings{.percentile = 0}, row), Row({5, 1, 1, 1, 3}));
  EXPECT_EQ(filter_row(MedianSettings{.percentile = 50}, row), Row({5, 5, 7, 3, 3}));
  EXPECT_EQ(filter_row(MedianSettings{.percentile = 100}, row), Row({9, 9, 9, 7, 7}));
}

TEST_P(KnownAnswers, BlurSpreadsALineIntoABell) {
  EXPECT_EQ(filter_row(BlurSettings{.sigma = 1}, {0, 0, 0, 0, 200, 0, 0, 0, 0}),
            Row({0, 1, 11, 48, 80, 48, 11, 1, 0}));
}

TEST_P(KnownAnswers, EnhanceSharpensAStepAndSmoothsASpeck) {
  const EnhanceSettings settings{.passes = 0, .threshold = 0.5, .softness = 0, .amount = 0.25};
  EXPECT_EQ(filter_row(settings, {50, 60, 50, 50, 50, 150, 150}),
            Row({52, 56, 52, 50, 25, 175, 150}));
}

TEST_P(KnownAnswers, SobelShowsBothSidesOfABarAlike) {
  const Picture output = panel_.check(SobelSettings{}, bar({"NV12", 9, 1}));
  constexpr int kEdge = 16 + 4 * 31;
  EXPECT_EQ(output.components.at(Component::luma).values(),
            Row({16, 16, kEdge, kEdge, 16, kEdge, kEdge, 16, 16}));
}

TEST_P(KnownAnswers, SobelDrawsPureGray) {
  const Picture output = panel_.check(SobelSettings{.scale = 0.3}, noise({"ABGR", 67, 9}));
  EXPECT_EQ(output.components.at(Component::red), output.components.at(Component::green));
  EXPECT_EQ(output.components.at(Component::red), output.components.at(Component::blue));
}

TEST_P(KnownAnswers, MedianRemovesHotPixelsAndKeepsEveryLevel) {
  for (const Picture& clean :
       {ramp({"GRAY16_LE", 438, 12}, 7900, 8337), ramp({"P010_10LE", 438, 12}, 300, 400)}) {
    const Picture output = panel_.check(MedianSettings{}, with_hot_pixels(clean));
    EXPECT_EQ(first_difference(output, clean), std::nullopt) << describe(clean.info);
  }
}

INSTANTIATE_TEST_SUITE_P(, KnownAnswers, all_hardware(), testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
