// SPDX-License-Identifier: LGPL-2.1-or-later
// The properties and metas that choose regions. The back-end tests cover formats and filters.
#include <string>
#include <vector>

#include "tests/element/support/pipeline.h"
#include "tests/element/support/region_test.h"
#include "tests/filters/filter.h"

namespace cufilters::test {
namespace {

class RegionChoice : public RegionTest {};

TEST_P(RegionChoice, EveryFilterButGrayTakesFixedRectangles) {
  for (const FilterCases& cases : all_filters()) {
    const Settings& settings = cases.typical.front();
    // The others have tests of their own.
    if (!cases.takes_regions || !cases.regions_show_whole_result) continue;
    Harness harness(describe(settings) + R"( regions="11,7,30,21; 85,-9,40,30")", hardware());
    const Picture all = checked_cpu_result({settings}, {picture}).front();
    EXPECT_TRUE(
        is_same(harness.result_of(picture), confined(all, picture, {face, {85, -9, 40, 30}})))
        << describe(settings);
  }
}

TEST_P(RegionChoice, LabelsChooseAmongTheMetasAndAddToFixedRectangles) {
  const Labelled found{{"face", face}, {"car", car}};
  Harness harness(element + "roi-labels=face", hardware());
  EXPECT_TRUE(filters(harness, {face}, found));
  harness.set("roi-labels", "plate, car");
  EXPECT_TRUE(filters(harness, {car}, found));
  harness.set("roi-labels", "*");
  EXPECT_TRUE(filters(harness, {face, car}, found));
  harness.set("regions", "0,60,9,9");
  EXPECT_TRUE(filters(harness, {car, {0, 60, 9, 9}}, {{"car", car}}));
  g_object_set(harness.filter(), "roi-labels", nullptr, nullptr);
  EXPECT_TRUE(filters(harness, {{0, 60, 9, 9}}, found));
  g_object_set(harness.filter(), "regions", nullptr, nullptr);
  EXPECT_TRUE(filters(harness, {everything}, found));
}

TEST_P(RegionChoice, ARectangleHalfOffTheFrameHasNoSeam) {
  Harness harness(element + R"(regions="81,-15,41,31; -13,51,27,33")", hardware());
  EXPECT_TRUE(filters(harness, {{81, 0, 20, 16}, {0, 51, 14, 16}}));
}

TEST_P(RegionChoice, AMetaMayStartLeftOfAndAboveTheFrame) {
  Harness harness(element + "roi-labels=face", hardware());
  EXPECT_TRUE(filters(harness, {{0, 0, 15, 13}}, {{"face", {-5, -7, 20, 20}}}));
}

TEST_P(RegionChoice, TheMarginIsAShareOfEachSideRoundedUp) {
  Harness harness(element + "roi-labels=face region-margin=0.1", hardware());
  EXPECT_TRUE(filters(harness, {{8, 4, 36, 27}}, {{"face", face}}));
  harness.set("region-margin", "4");
  harness.set("regions", "110,20,5,1");
  EXPECT_TRUE(filters(harness, {{90, 16, 45, 9}}));
}

TEST_P(RegionChoice, InvertedFiltersTheRest) {
  Harness harness(element + "roi-labels=face invert-regions=true", hardware());
  EXPECT_TRUE(filters(harness, {face}, {{"face", face}, {"car", car}}, true));
  EXPECT_TRUE(filters(harness, {everything}));
}

TEST_P(RegionChoice, AFrameWithoutARectanglePassesUncopied) {
  for (const auto& [choice, warnings] :
       {std::pair{"roi-labels=face", 0U}, {"regions=200,0,9,9", 1U}}) {
    Harness harness(element + choice, hardware());
    harness.set_input(picture.info);
    const Buffer input = with_metas(picture, {{"car", car}});
    EXPECT_EQ(harness.process(share(input)), input) << choice;
    EXPECT_EQ(harness.take_warnings().size(), warnings);
  }
  Harness harness(element, hardware());
  g_object_set(harness.filter(), "regions", "", nullptr);
  EXPECT_TRUE(filters(harness, {}));
}

TEST_P(RegionChoice, TooManyRectanglesFilterMoreNotLess) {
  Labelled found(1023, {"face", face});
  found.emplace_back("face", car);
  Harness harness(element + "roi-labels=face", hardware());
  EXPECT_TRUE(filters(harness, {face, car}, found));
  found.emplace_back("face", Area{3, 9, 2, 2});
  EXPECT_TRUE(filters(harness, {{3, 7, 82, 46}}, found));
  harness.set("invert-regions", "true");
  EXPECT_TRUE(filters(harness, {everything}, found));
}

TEST_P(RegionChoice, QueuedFramesKeepTheirOwnRectangles) {
  constexpr int kFrames = 12;
  const auto area_in = [](int frame) { return Area{7 * frame, 3 * frame, 20, 20}; };
  Harness harness(element + "roi-labels=face", hardware());
  harness.set_input(picture.info);
  std::vector<Buffer> results;
  results.reserve(kFrames);
  for (int frame = 0; frame < kFrames; ++frame) {
    results.push_back(harness.process(with_metas(picture, {{"face", area_in(frame)}})));
  }
  for (int frame = 0; frame < kFrames; ++frame) {
    EXPECT_TRUE(is_same(picture_of(results[frame], picture.info),
                        confined(whole, picture, {area_in(frame)})));
    EXPECT_NE(gst_buffer_get_video_region_of_interest_meta(results[frame].get()), nullptr);
  }
}

TEST_P(RegionChoice, EnhanceRemembersFramesWithoutARectangle) {
  const Clip clip{smooth(picture.info, 1, 0.1), picture, smooth(picture.info, 2, 0.1)};
  const Clip all = checked_cpu_result({EnhanceSettings{}}, clip);
  Harness harness("cuenhance roi-labels=face", hardware());
  EXPECT_TRUE(is_same(harness.result_of(clip[0]), clip[0]));
  EXPECT_TRUE(is_same(harness.result_of(clip[1]), clip[1]));
  const Buffer last = harness.process(with_metas(clip[2], {{"face", face}}));
  EXPECT_TRUE(is_same(picture_of(last, picture.info), confined(all[2], clip[2], {face})));
}

TEST_P(RegionChoice, PercentagesRoundOutwardsAndFollowTheSize) {
  Harness harness(element + R"(regions="70%,0,30%,12.5%; 0,50%,10%,100%")", hardware());
  EXPECT_TRUE(filters(harness, {{70, 0, 31, 9}, {0, 33, 11, 34}}));
  const Picture smaller = noise(VideoInfo("NV12", 60, 40));
  EXPECT_TRUE(
      is_same(harness.result_of(smaller), confined(checked_cpu_result({blur}, {smaller}).front(),
                                                   smaller, {{42, 0, 18, 5}, {0, 20, 6, 20}})));
}

TEST_P(RegionChoice, ANewSizeUnderRectanglesInPixelsIsToldOfOnce) {
  for (const char* regions : {"70,0,31,9", "5,5,9,9", "70%,0,30%,9"}) {
    Harness harness(element + "regions=" + regions, hardware());
    harness.process(picture);
    EXPECT_TRUE(harness.take_warnings().empty());
    for (const int width : {50, 50, 40, 101}) harness.process(noise(VideoInfo("NV12", width, 33)));
    expect_one_warning(harness, {"regions", "101x67 to 50x33", "percentages"});
  }
}

TEST_P(RegionChoice, NewRectanglesForANewSizeAreNoFault) {
  Harness harness(element + "regions=70,0,31,9", hardware());
  harness.process(picture);
  harness.set("regions", "35,0,15,5");
  harness.process(noise(VideoInfo("NV12", 50, 33)));
  harness.process(noise(VideoInfo("I420", 50, 33)));
  EXPECT_TRUE(harness.take_warnings().empty());
}

TEST_P(RegionChoice, ARectangleThatCannotBeMeantIsToldOfOnce) {
  for (const auto& [regions, cause] : {std::pair{"200,0,9,9", "200,0,9,9 covers none"},
                                       {"5,5,9,9; 0,-9,9,9", "0,-9,9,9 covers none"},
                                       {"0,0,1,1", "0,0,1,1 is one pixel"}}) {
    Harness harness(element + "regions=\"" + regions + '"', hardware());
    harness.process(picture);
    harness.set("regions", "300,0,9,9");
    harness.process(picture);
    expect_one_warning(harness, {"regions", cause, "101x67", "percentages"});
  }
}

TEST_P(RegionChoice, AMistakeIsAnErrorAtStart) {
  Pipeline pipeline(kFeed + (R"( ! cublur regions="10,10" ! )" + keeper()), hardware());
  EXPECT_FALSE(pipeline.try_run());
  const std::vector<Complaint> errors = pipeline.take_errors();
  ASSERT_FALSE(errors.empty());
  EXPECT_EQ(errors[0].code, GST_LIBRARY_ERROR_SETTINGS);
  EXPECT_TRUE(errors[0].mentions("regions: '10,10' is not the four numbers")) << errors[0].text;
}

TEST_P(RegionChoice, AMistakeWhilePlayingKeepsTheOldRectangles) {
  Harness harness(element + R"(regions="11,7,30,21")", hardware());
  harness.set("regions", "0,0,5,5; 10,10");
  const std::vector<Complaint> warnings = harness.take_warnings();
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(warnings[0].mentions("regions keeps its value")) << warnings[0].text;
  EXPECT_TRUE(filters(harness, {face}));
}

INSTANTIATE_TEST_SUITE_P(, RegionChoice, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
