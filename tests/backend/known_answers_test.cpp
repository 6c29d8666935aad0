// SPDX-License-Identifier: LGPL-2.1-or-later
// Results that can be worked out on paper. They hold the references to account, too.
#include <gtest/gtest.h>

#include <map>
#include <utility>
#include <vector>

#include "tests/backend/fixture.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

using Row = std::vector<int>;

class KnownAnswers : public HardwareTest {
 protected:
  /// `samples` holds the rows one after the other.
  Row filter_rows(const Settings& settings, const Row& samples, int height) {
    const VideoInfo info("GRAY8", static_cast<int>(samples.size()) / height, height);
    const Picture input =
        make_picture(info, [&](Component, int x, int y) { return samples[y * info.width + x]; });
    return panel_.check(settings, input).components.at(Component::luma).values();
  }

  Row filter_row(const Settings& settings, const Row& row) { return filter_rows(settings, row, 1); }

  /// Y, Cb and Cr, or R, G and B.
  Row first_pixel(const Settings& settings, const Picture& input) {
    const Picture output = panel_.check(settings, input);
    Row pixel;
    for (const auto& [component, plane] : output.components) pixel.push_back(plane.at(0, 0));
    return pixel;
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
  const Picture output =
      panel_.check(SobelSettings{.drawing = {.scale = 0.3}}, noise({"ABGR", 67, 9}));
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

TEST_P(KnownAnswers, FirstTapMeetsTheLeftmostOrTopmostSample) {
  const Row row{10, 20, 30, 40};
  EXPECT_EQ(filter_row(ConvolveSettings{.horizontal = {1, 0, 0}}, row), Row({10, 10, 20, 30}));
  EXPECT_EQ(filter_row(ConvolveSettings{.kernel = {{1, 0, 0}}}, row), Row({10, 10, 20, 30}));
  const Row square{1, 2, 3, 4, 5, 6, 7, 8, 9};
  const Row lowered{1, 2, 3, 1, 2, 3, 4, 5, 6};
  EXPECT_EQ(filter_rows(ConvolveSettings{.vertical = {1, 0, 0}}, square, 3), lowered);
  EXPECT_EQ(filter_rows(ConvolveSettings{.kernel = {{0, 1, 0}, {0, 0, 0}, {0, 0, 0}}}, square, 3),
            lowered);
}

TEST_P(KnownAnswers, ConvolveNormalizesUnlessTheTapsCancel) {
  const Row row{0, 0, 40, 0, 0};
  EXPECT_EQ(filter_row(ConvolveSettings{.horizontal = {1, 2, 1}}, row), Row({0, 10, 20, 10, 0}));
  EXPECT_EQ(filter_row(ConvolveSettings{.horizontal = {1, 2, 1}, .normalize = false}, row),
            Row({0, 40, 80, 40, 0}));
  EXPECT_EQ(filter_row(ConvolveSettings{.horizontal = {-1, 0, 1}, .bias = 0.2}, row),
            Row({51, 91, 51, 11, 51}));
}

TEST_P(KnownAnswers, AnEdgeKernelLeavesFlatChromaNeutral) {
  const Picture output = panel_.check(ConvolveSettings{.kernel = {{-1, 0, 1}}, .bias = 0.2},
                                      flat({"YUY2", 4, 1}, 200));
  EXPECT_EQ(output.components.at(Component::luma).values(), Row(4, 51));
  EXPECT_EQ(output.components.at(Component::cb).values(), Row(2, 128));
}

TEST_P(KnownAnswers, SharpenOvershootsAStepAndSparesASpeck) {
  EXPECT_EQ(filter_row(SharpenSettings{.amount = 1, .threshold = 0.04},
                       {50, 54, 50, 50, 50, 50, 150, 150, 150}),
            Row({50, 54, 50, 50, 50, 20, 180, 150, 150}));
}

TEST_P(KnownAnswers, ALineAnswersWithItsContrastInItsOwnDirection) {
  const std::map<Direction, Row> lines{{Direction::horizontal, {0, 0, 0, 90, 90, 90, 0, 0, 0}},
                                       {Direction::vertical, {0, 90, 0, 0, 90, 0, 0, 90, 0}},
                                       {Direction::rising, {0, 0, 90, 0, 90, 0, 90, 0, 0}},
                                       {Direction::falling, {90, 0, 0, 0, 90, 0, 0, 0, 90}}};
  for (const auto& line : lines) {
    const auto centre = [&](LinesSettings settings) {
      return filter_rows(settings, line.second, 3)[4];
    };
    for (const auto& other : lines) {
      EXPECT_EQ(centre({other.first}), other.first == line.first ? 90 : 0);
    }
    EXPECT_EQ(centre({Direction::all, Polarity::bright}), 90);
    EXPECT_EQ(centre({Direction::all, Polarity::dark}), 0);
    EXPECT_EQ(centre({Direction::mean}), 23);
  }
}

TEST_P(KnownAnswers, LaplacianDipsOnABrightLine) {
  // At radius 1, g is 0.274 0.452 0.274 and d is 0.124 -0.248 0.124.
  LaplacianSettings settings{.sigma = 1, .radius = 1, .drawing = {.scale = 1}};
  EXPECT_EQ(filter_row(settings, {0, 0, 100, 0, 0}), Row({128, 140, 103, 140, 128}));
  settings.output = LaplacianOutput::magnitude;
  EXPECT_EQ(filter_row(settings, {0, 0, 100, 0, 0}), Row({0, 12, 25, 12, 0}));
}

TEST_P(KnownAnswers, GrayWeighsPureRedByItsMatrix) {
  const Picture red = make_picture({"BGR", 1, 1}, [](Component component, int, int) {
    return component == Component::red ? 255 : 0;
  });
  EXPECT_EQ(first_pixel(GraySettings{LumaMatrix::bt601}, red), Row(3, 76));
  EXPECT_EQ(first_pixel(GraySettings{LumaMatrix::bt709}, red), Row(3, 54));
  EXPECT_EQ(first_pixel(GraySettings{LumaMatrix::bt2020}, red), Row(3, 67));
  // Not 76 * 257: it is rounded once.
  EXPECT_EQ(first_pixel(GrayConversion{"GRAY16_LE"}, red), Row{19596});
}

TEST_P(KnownAnswers, GrayStretchesLimitedRange) {
  for (const auto& [luma, gray] : {std::pair{0, 0}, {16, 0}, {89, 85}, {235, 255}, {255, 255}}) {
    const Picture input = flat({"UYVY", 1, 1}, luma);
    EXPECT_EQ(first_pixel(GrayConversion{"GRAY8"}, input), Row{gray});
    EXPECT_EQ(first_pixel(GrayConversion{"GRAY16_LE"}, input), Row{gray * 257});
  }
}

TEST_P(KnownAnswers, BrewerShowsNoResponseInBlue) {
  const SobelSettings brewer{.drawing = {.colormap = Colormap::brewer}};
  const auto blue_in = [&](const VideoInfo& info) { return first_pixel(brewer, all_zero(info)); };
  EXPECT_EQ(blue_in({"GBR", 2, 2}), Row({0x31, 0x36, 0x95}));
  EXPECT_EQ(blue_in({"I420", 2, 2}), Row({70, 170, 119}));
  EXPECT_EQ(blue_in({"I420", 2, 2, Range::usual, Scan::progressive, YuvMatrix::bt709}),
            Row({67, 170, 122}));
  EXPECT_EQ(blue_in({"GRAY8", 2, 2}), Row{0});
}

// The definition borrows the product's table, so these come from its authors' own.
TEST_P(KnownAnswers, InfernoRunsFromBlackThroughRedToYellow) {
  const LevelsSettings plain{.input_black = 0, .input_white = 1, .colormap = Colormap::inferno};
  EXPECT_EQ(first_pixel(plain, flat({"RGB", 1, 1}, 0)), Row({0x00, 0x00, 0x04}));
  EXPECT_EQ(first_pixel(plain, flat({"RGB", 1, 1}, 64)), Row({0x57, 0x10, 0x6E}));
  EXPECT_EQ(first_pixel(plain, flat({"RGB", 1, 1}, 128)), Row({0xBC, 0x37, 0x54}));
  EXPECT_EQ(first_pixel(plain, flat({"RGB", 1, 1}, 192)), Row({0xF9, 0x8E, 0x09}));
  EXPECT_EQ(first_pixel(plain, flat({"RGB", 1, 1}, 255)), Row({0xFC, 0xFF, 0xA4}));
}

INSTANTIATE_TEST_SUITE_P(, KnownAnswers, all_hardware(), testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
