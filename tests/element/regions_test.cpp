// SPDX-License-Identifier: LGPL-2.1-or-later
// The properties and metas that choose regions. The back-end tests cover formats and filters.
#include "tests/reference/regions.h"

#include <string>
#include <utility>
#include <vector>

#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/pipeline.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

using Labelled = std::vector<std::pair<const char*, Area>>;

Buffer with_metas(const Picture& picture, const Labelled& found) {
  Buffer buffer = buffer_of(picture);
  for (const auto& [label, area] : found) {
    gst_buffer_add_video_region_of_interest_meta(buffer.get(), label, area.x, area.y, area.width,
                                                 area.height);
  }
  return buffer;
}

class RegionChoice : public ElementTest {
 public:
  testing::AssertionResult filters(Harness& harness, const std::vector<Area>& areas,
                                   const Labelled& found = {}, bool inverted = false) const {
    harness.set_input(picture.info);
    const Picture result = picture_of(harness.process(with_metas(picture, found)), picture.info);
    return is_same(result, confined(whole, picture, areas, inverted));
  }

  const BlurSettings blur{.sigma = 12};
  const std::string element = "cublur sigma=12 ";
  const Picture picture = noise(VideoInfo("NV12", 101, 67));
  const Picture whole = checked_cpu_result({blur}, {picture}).front();
  const Area everything{0, 0, 101, 67};
  const Area face{11, 7, 30, 21};
  const Area car{60, 33, 25, 20};
};

TEST_P(RegionChoice, EveryFilterButGrayTakesFixedRectangles) {
  for (const Settings& settings : every_filter()) {
    if (factory_of(settings) == "cugray") continue;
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
  for (const char* choice : {"roi-labels=face", R"(regions="200,0,9,9")"}) {
    Harness harness(element + choice, hardware());
    harness.set_input(picture.info);
    const Buffer input = with_metas(picture, {{"car", car}});
    EXPECT_EQ(harness.process(share(input)), input) << choice;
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
