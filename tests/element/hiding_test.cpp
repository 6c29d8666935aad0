// SPDX-License-Identifier: LGPL-2.1-or-later
// Hiding as a user meets it: curedact's defaults, held boxes, and the evidence.
#include <string>
#include <utility>
#include <vector>

#include "tests/element/support/region_test.h"
#include "tests/reference/redaction.h"

namespace cufilters::test {
namespace {

class Hiding : public RegionTest {
 public:
  /// The stream's next frame, 1/25 s after the last.
  Buffer next_frame(const Labelled& found = {}) {
    Buffer frame = with_metas(picture, found);
    frame->pts = time;
    frame->duration = kFrameTime;
    time += kFrameTime;
    return frame;
  }

  testing::AssertionResult hides(Harness& harness, Buffer frame, const std::vector<Area>& boxes,
                                 const RedactSettings& settings = {}) const {
    harness.set_input(picture.info);
    return matches(picture_of(harness.process(std::move(frame)), picture.info),
                   redacted(settings, picture, boxes));
  }

  const Labelled one_face{{"face", face}};
  const Area face_with_margin{6, 3, 40, 29};
  GstClockTime time = 0;
};

TEST_P(Hiding, WithNoSettingsEveryBoxIsHiddenWithAMarginForASecond) {
  Harness harness("curedact", hardware());
  EXPECT_TRUE(hides(harness, next_frame(), {}));
  EXPECT_TRUE(hides(harness, next_frame({{"face", face}, {"plate", car}}),
                    {face_with_margin, {56, 30, 33, 26}}));
  EXPECT_TRUE(hides(harness, next_frame(one_face), {face_with_margin, {56, 30, 33, 26}}));
  for (int frame = 2; frame <= 25; ++frame) harness.process(next_frame());
  EXPECT_TRUE(hides(harness, next_frame(), {face_with_margin}));
  EXPECT_TRUE(hides(harness, next_frame(), {}));
}

TEST_P(Hiding, FixedRectanglesTakeTheMarginAndTheFill) {
  Harness harness("curedact regions=11,7,30,21 style=fill color=0x00FF8000", hardware());
  EXPECT_TRUE(hides(harness, next_frame(), {face_with_margin},
                    {.style = Redact::Style::fill, .color = 0xFF8000}));
}

TEST_P(Hiding, OtherFiltersHoldOnlyIfAsked) {
  Harness harness(element + "roi-labels=face", hardware());
  EXPECT_TRUE(filters_in(harness, next_frame(one_face), {face}));
  EXPECT_TRUE(filters_in(harness, next_frame(), {}));
  harness.set("region-hold", "0.08");
  EXPECT_TRUE(filters_in(harness, next_frame(one_face), {face}));
  EXPECT_TRUE(filters_in(harness, next_frame({{"face", {15, 7, 30, 21}}}), {{15, 7, 30, 21}}));
  EXPECT_TRUE(filters_in(harness, next_frame(), {{15, 7, 34, 21}}));
  EXPECT_TRUE(filters_in(harness, next_frame(), {{15, 7, 38, 21}}));
  EXPECT_TRUE(filters_in(harness, next_frame(), {}));
}

TEST_P(Hiding, TheHoldIsInRunningTime) {
  Harness harness("curedact", hardware());
  harness.set_input(picture.info);
  GstSegment segment;
  gst_segment_init(&segment, GST_FORMAT_TIME);
  segment.rate = 4;
  harness.send(gst_event_new_segment(&segment));
  harness.process(next_frame(one_face));
  time = 3900 * GST_MSECOND;
  EXPECT_TRUE(hides(harness, next_frame(), {face_with_margin}));
  time = 4100 * GST_MSECOND;
  EXPECT_TRUE(hides(harness, next_frame(), {}));
}

TEST_P(Hiding, WithoutTimestampsTheFrameRateCounts) {
  Harness harness(element + "roi-labels=face region-hold=0.1", hardware());
  EXPECT_TRUE(filters(harness, {face}, one_face));
  EXPECT_TRUE(filters(harness, {face}));
  EXPECT_TRUE(filters(harness, {face}));
  EXPECT_TRUE(filters(harness, {}));
}

TEST_P(Hiding, AJumpInTimeKeepsHeldBoxesAndAFlushDropsThem) {
  Harness harness("curedact", hardware());
  time = 5 * GST_SECOND;
  EXPECT_TRUE(hides(harness, next_frame(one_face), {face_with_margin}));
  for (const GstClockTime jump : {0 * GST_SECOND, 9 * GST_SECOND}) {
    time = jump;
    Buffer frame = next_frame();
    GST_BUFFER_FLAG_SET(frame.get(), GST_BUFFER_FLAG_DISCONT);
    EXPECT_TRUE(hides(harness, std::move(frame), {face_with_margin}));
  }
  harness.send(gst_event_new_flush_start());
  harness.send(gst_event_new_flush_stop(TRUE));
  harness.send_segment();
  EXPECT_TRUE(hides(harness, next_frame(), {}));
}

TEST_P(Hiding, NewCapsScaleHeldBoxes) {
  Harness harness("curedact region-margin=0", hardware());
  EXPECT_TRUE(hides(harness, next_frame(one_face), {face}));
  const Picture larger = noise(VideoInfo("RGB", 202, 201));
  EXPECT_TRUE(matches(harness.result_of(larger), redacted({}, larger, {{22, 21, 60, 63}})));
}

TEST_P(Hiding, NewSettingsKeepHeldBoxes) {
  Harness harness("curedact", hardware());
  EXPECT_TRUE(hides(harness, next_frame(one_face), {face_with_margin}));
  harness.set("style", "pixelate");
  harness.set("roi-labels", "face,plate");
  harness.set("region-margin", "0");
  EXPECT_TRUE(hides(harness, next_frame(), {face}, {.style = Redact::Style::pixelate}));
}

TEST_P(Hiding, TheBoxOfAFrameThatIsDroppedIsHeld) {
  Harness harness("curedact", hardware());
  harness.set_input(picture.info);
  harness.process(next_frame());
  gst_harness_push_upstream_event(
      harness.get(), gst_event_new_qos(GST_QOS_TYPE_UNDERFLOW, 2, kFrameTime / 2, 2 * kFrameTime));
  EXPECT_EQ(harness.push(next_frame(one_face)), GST_FLOW_OK);
  EXPECT_EQ(gst_harness_buffers_in_queue(harness.get()), 0U);
  time = 10 * kFrameTime;
  EXPECT_TRUE(hides(harness, next_frame(), {face_with_margin}));
}

TEST_P(Hiding, StatsCountTheDetectionsThatWereFiltered) {
  Harness harness("curedact roi-labels=face regions=0,0,9,9 region-hold=0.05", hardware());
  harness.set_input(picture.info);
  harness.process(next_frame());
  harness.process(
      next_frame({{"face", face}, {"face", car}, {"car", car}, {"face", {500, 0, 9, 9}}}));
  harness.process(next_frame(one_face));
  harness.process(next_frame());
  harness.process(next_frame());
  const Stats stats = harness.total_stats();
  EXPECT_EQ(stats.regions, 5U);
  EXPECT_EQ(stats.frames_with_regions, 3U);
}

TEST_P(Hiding, TenSecondsWithoutABoxAreToldOfOnce) {
  Harness harness("curedact", hardware());
  harness.set_input(picture.info);
  for (int second = 0; second <= 25; ++second) {
    time = second * GST_SECOND;
    harness.process(next_frame());
    if (second == 10)
      expect_one_warning(harness, {"nothing was hidden", "10 seconds", "dropped", "videoflip"});
    EXPECT_TRUE(harness.take_warnings().empty()) << second;
  }
  harness.send(gst_event_new_eos());
}

TEST_P(Hiding, AShorterStreamIsToldOfAtItsEndWithTheCause) {
  const std::vector<std::pair<Labelled, const char*>> cases{
      {{}, "videoflip"},
      {{{"face", {500, 0, 9, 9}}}, "outside the frame"},
      {{{"car", car}}, "'car'"}};
  for (const auto& [found, cause] : cases) {
    Harness harness("curedact roi-labels=face", hardware());
    harness.set_input(picture.info);
    harness.process(next_frame(found));
    harness.send(gst_event_new_eos());
    expect_one_warning(harness, {cause});
  }
}

TEST_P(Hiding, AStreamThatHadARegionOrNeedsNoneIsNoFault) {
  for (const char* description : {"curedact regions=0,0,9,9", "curedact invert-regions=true",
                                  "curedact roi-labels=NULL", "cublur roi-labels=face"}) {
    Harness harness(description, hardware());
    harness.process(picture);
    harness.send(gst_event_new_eos());
    EXPECT_TRUE(harness.take_warnings().empty()) << description;
  }
}

TEST_P(Hiding, AMalformedBoxIsToldOfOnce) {
  Harness harness("curedact region-margin=0 region-hold=0 style=fill", hardware());
  const RedactSettings fill{.style = Redact::Style::fill};
  EXPECT_TRUE(hides(harness, next_frame({{"face", {5, 6, 0, 9}}, {"face", face}}), {face}, fill));
  expect_one_warning(harness, {"a box of 0x9", "5,6"});
  EXPECT_TRUE(hides(harness, next_frame({{"face", {50, 60, -9, -9}}}), {{50, 60, 51, 7}}, fill));
}

TEST_P(Hiding, AThousandNewBoxesInEveryFrameAreAllHidden) {
  Harness harness("curedact style=fill color=0 region-margin=0 region-hold=60", hardware());
  const Picture white = all_max(VideoInfo("GRAY8", 400, 200));
  harness.set_input(white.info);
  std::vector<Area> all;
  for (int frame = 0; frame < 4; ++frame) {
    Labelled found;
    for (int box = 0; box < 1000; ++box)
      found.emplace_back("face",
                         all.emplace_back(Area{box % 100 * 4, frame * 40 + box / 100 * 4, 2, 2}));
    const Plane luma = picture_of(harness.process(with_metas(white, found)), white.info)
                           .components.at(Component::luma);
    for (const Area& box : all) ASSERT_EQ(luma.at(box.x, box.y) + luma.at(box.x + 1, box.y + 1), 0);
    EXPECT_EQ(luma.at(0, 199), 255);
  }
}

TEST_P(Hiding, ShapesChangeWhilePlaying) {
  Harness harness(element + "regions=11,7,30,21", hardware());
  EXPECT_TRUE(filters(harness, {face}));
  harness.set("region-shape", "ellipse");
  EXPECT_TRUE(matches(harness.result_of(picture),
                      blended(unchanged(whole), picture, ellipse_weights(picture.info, face))));
  harness.set("region-shape", "rectangle");
  harness.set("region-feather", "0.5");
  EXPECT_TRUE(
      matches(harness.result_of(picture),
              blended(unchanged(whole), picture, rectangle_weights(picture.info, face, 10.5))));
}

TEST_P(Hiding, AnAlphaMaskNeedsAlpha) {
  Harness harness(element + "region-mask=alpha invert-regions=true", hardware());
  const Picture matted = noise(VideoInfo("A420", 40, 30));
  const Signal weights = transformed(matted.components.at(Component::alpha),
                                     [](int alpha) { return 1 - alpha / 255.0; });
  EXPECT_TRUE(
      matches(harness.result_of(matted),
              blended(unchanged(checked_cpu_result({blur}, {matted}).front()), matted, weights)));

  harness.set_input(picture.info);
  EXPECT_EQ(harness.push(next_frame()), GST_FLOW_ERROR);
  EXPECT_EQ(gst_harness_buffers_in_queue(harness.get()), 0U);
  const std::vector<Complaint> errors = harness.take_errors();
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_TRUE(errors[0].mentions("region-mask=alpha needs frames with alpha")) << errors[0].text;
}

INSTANTIATE_TEST_SUITE_P(, Hiding, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
