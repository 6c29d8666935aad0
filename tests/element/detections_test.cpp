// SPDX-License-Identifier: LGPL-2.1-or-later
// Detectors' boxes in a GstVideoRegionOfInterestMeta: their labels, confidences and places.
#include <array>
#include <cmath>

#include "tests/element/support/heap_count.h"
#include "tests/element/support/pipeline.h"
#include "tests/element/support/probe.h"
#include "tests/element/support/region_test.h"

namespace cufilters::test {
namespace {

void add_parameter(GstVideoRegionOfInterestMeta* meta, const char* text) {
  gst_video_region_of_interest_meta_add_param(meta, gst_structure_from_string(text, nullptr));
}

/// Eyes, brows, a nose and a mouth on an oval, which is enough for a Haar cascade.
Picture drawn_face(const VideoInfo& info) {
  struct Oval {
    double x, y, half_width, half_height;
    int level;
  };
  constexpr std::array<Oval, 7> kOvals{{{0, 0, 1, 1.3, 190},
                                        {-0.4, -0.25, 0.24, 0.13, 50},
                                        {0.4, -0.25, 0.24, 0.13, 50},
                                        {-0.4, -0.5, 0.3, 0.06, 90},
                                        {0.4, -0.5, 0.3, 0.06, 90},
                                        {0, 0.32, 0.2, 0.07, 120},
                                        {0, 0.68, 0.38, 0.09, 80}}};
  return make_picture(info, [&](Component, int x, int y) {
    int level = 90;
    for (const Oval& oval : kOvals) {
      const double across = ((x - info.width / 2.0) / 50 - oval.x) / oval.half_width;
      const double down = ((y - info.height / 2.0) / 50 - oval.y) / oval.half_height;
      if (std::hypot(across, down) <= 1) level = oval.level;
    }
    return level;
  });
}

class Detections : public RegionTest {
 public:
  const Area plate{50, 2, 12, 8};
};

TEST_P(Detections, LabelsAreReadAsPeopleTypeThem) {
  const Labelled found{{"face", face}, {"PLATE", plate}, {"car", car}};
  for (const char* text :
       {"Face,Plate", "face\tplate", "('face', 'plate')", "{face,plate}", "['face' 'plate']",
        "\u201Cface\u201D, \u2018plate\u2019", "\uFEFFface,\u00A0plate"}) {
    Harness harness(element, hardware());
    g_object_set(harness.filter(), "roi-labels", text, nullptr);
    EXPECT_TRUE(filters(harness, {face, plate}, found)) << text;
  }
}

TEST_P(Detections, CaseAndSpacingCountOnNeitherSide) {
  Harness harness(element, hardware());
  g_object_set(harness.filter(), "roi-labels", "V\u00C9LO, number  plate, Bat (Animal)", nullptr);
  EXPECT_TRUE(filters(harness, {face, plate, car},
                      {{"ve\u0301lo", face}, {"Number Plate\r", plate}, {"bat (animal)", car}}));
}

TEST_P(Detections, WordsWithoutCommasAreLabelsUntilTheWholeHasCome) {
  Harness several(element + R"(roi-labels="face plate")", hardware());
  EXPECT_TRUE(filters(several, {face}, {{"face", face}, {"car", car}}));
  EXPECT_TRUE(filters(several, {face, plate}, {{"face", face}, {"plate", plate}}));
  expect_one_warning(several, {"roi-labels", "'face plate'", "commas"});

  Harness one(element + R"(roi-labels="traffic light")", hardware());
  EXPECT_TRUE(filters(one, {car}, {{"light", face}, {"traffic light", car}}));
  EXPECT_TRUE(filters(one, {}, {{"light", face}}));
}

TEST_P(Detections, WordsAreNotGuessedAtAfterACommaNorWhereThatWouldShowMore) {
  Harness exact(element + R"(roi-labels="hot dog,")", hardware());
  EXPECT_TRUE(filters(exact, {}, {{"dog", face}}));
  expect_one_warning(exact, {"'hot dog'", "'dog'"});

  Harness inverted(element + R"(roi-labels="hot dog" invert-regions=true)", hardware());
  EXPECT_TRUE(filters(inverted, {everything}, {{"dog", face}}));
  expect_one_warning(inverted, {"'hot dog'", "'dog'"});
}

TEST_P(Detections, ANearMissIsToldAtOnceWithTheLabelsThatCame) {
  for (const char* labels : {"faces", "faces,car"}) {
    Harness harness(element + "roi-labels=" + labels, hardware());
    harness.set_input(picture.info);
    const Buffer frame = with_metas(picture, {{"face", face}, {"car", car}});
    harness.process(share(frame));
    expect_one_warning(harness, {"roi-labels", "label 'faces';", "'car', 'face'"});
    for (int count = 0; count < 40; ++count) harness.process(share(frame));
    harness.send(gst_event_new_eos());
  }
}

TEST_P(Detections, OtherLabelsAloneAreToldOfAfterAWhileOrAtTheEnd) {
  for (const int frames : {3, 40}) {
    Harness harness(element + "roi-labels=person", hardware());
    for (int frame = 0; frame < frames; ++frame) {
      EXPECT_TRUE(filters(harness, {}, {{"face", face}}));
    }
    if (frames == 3) {
      EXPECT_TRUE(harness.take_warnings().empty());
      harness.send(gst_event_new_eos());
    }
    expect_one_warning(harness, {"'person'", "'face'"});
  }
}

TEST_P(Detections, TextWithoutALabelIsToldOfOnceBoxesHaveCome) {
  Harness harness(element + "roi-labels=,", hardware());
  EXPECT_TRUE(filters(harness, {}, {{"face", face}}));
  harness.send(gst_event_new_eos());
  expect_one_warning(harness, {"roi-labels names no label", "'face'"});
}

TEST_P(Detections, ALabelThatComesLateOrNoBoxAtAllIsNoFault) {
  Harness harness(element + "roi-labels=face", hardware());
  for (int frame = 0; frame < 40; ++frame) EXPECT_TRUE(filters(harness, {}));
  EXPECT_TRUE(filters(harness, {}, {{"car", car}}));
  EXPECT_TRUE(filters(harness, {face}, {{"face", face}}));
  for (int frame = 0; frame < 40; ++frame) EXPECT_TRUE(filters(harness, {}, {{"car", car}}));
  harness.send(gst_event_new_eos());
  EXPECT_TRUE(harness.take_warnings().empty());
}

TEST_P(Detections, TheLabelMayBeInAParameter) {
  const Buffer frame = buffer_of(picture);
  add_parameter(add_roi(frame, "onnx-object_detector", face), "extra-data,label=Face,score=0.9");
  add_parameter(add_roi(frame, "onnx-object_detector", car), "extra-data,label=car,score=0.9");
  Harness harness(element + "roi-labels=face", hardware());
  EXPECT_TRUE(filters_in(harness, share(frame), {face}));
  harness.set("roi-labels", "onnx-object_detector");
  EXPECT_TRUE(filters_in(harness, share(frame), {face, car}));
}

TEST_P(Detections, WeakOnesAreLeftOut) {
  const Buffer frame = buffer_of(picture);
  add_parameter(add_roi(frame, "face", face), "detection,confidence=(float)0.7");
  add_parameter(add_roi(frame, "onnx-object_detector", car), "extra-data,label=car,score=0.3");
  add_roi(frame, "plate", plate);
  Harness harness(element + R"(roi-labels=* regions="0,60,5,5")", hardware());
  const Area fixed{0, 60, 5, 5};
  EXPECT_TRUE(filters_in(harness, share(frame), {face, car, plate, fixed}));
  harness.set("min-confidence", "0.7");
  EXPECT_TRUE(filters_in(harness, share(frame), {face, plate, fixed}));
  harness.set("min-confidence", "1");
  EXPECT_TRUE(filters_in(harness, share(frame), {plate, fixed}));
}

TEST_P(Detections, ANegativeConfidenceMeansNone) {
  const Buffer frame = buffer_of(picture);
  add_parameter(add_roi(frame, "face", face), "detection,confidence=(float)-0.1");
  add_parameter(add_roi(frame, "car", car), "extra-data,score=-1.0");
  Harness harness(element + "roi-labels=* min-confidence=0.5", hardware());
  EXPECT_TRUE(filters_in(harness, share(frame), {face, car}));
}

TEST_P(Detections, ABoxOffTheLeftOrTopSurvivesConverters) {
  for (const std::string converters :
       {"videoconvert ! video/x-raw,format=I420 ! videoconvert", "videoscale", "identity"}) {
    SCOPED_TRACE(converters);
    Harness harness(
        converters + " ! " + caps_text(picture.info) + " ! " + element + "roi-labels=face",
        hardware());
    const int factor = converters == "videoscale" ? 2 : 1;
    const Picture source = noise(VideoInfo("NV12", 101 * factor, 67 * factor));
    harness.set_input(source.info);
    Picture input = source;
    const Probe probe(harness.filter(), "sink",
                      [&](const Buffer& frame) { input = picture_of(frame, picture.info); });
    const Area box{-4 * factor, -6 * factor, 30 * factor, 20 * factor};
    const Picture result =
        picture_of(harness.process(with_metas(source, {{"face", box}})), picture.info);

    const Picture all = checked_cpu_result({blur}, {input}).front();
    // Scaling loses how far the box hangs over, unless GStreamer itself cuts it.
    const bool is_exact = is_same(result, confined(all, input, {{0, 0, 26, 14}}));
    EXPECT_TRUE(is_exact ||
                (factor > 1 && is_same(result, confined(all, input, {{0, 0, 30, 20}}))));
  }
}

TEST_P(Detections, BoxesTakeNothingFromTheHeapPerFrame) {
  Harness harness(element + R"(roi-labels=Face regions="10%,0,5,5")", hardware());
  harness.set_input(picture.info);
  const Buffer frame = with_metas(picture, {{"face", face}, {"a rather long label of a car", car}});
  EXPECT_EQ(steady_heap_allocations([&] {
              const Buffer output = harness.process(share(frame));
              const Mapping mapping(output.get(), GST_MAP_READ);
            }),
            0);
}

TEST_P(Detections, FacedetectsFaceIsFiltered) {
  if (gst_registry_check_feature_version(gst_registry_get(), "facedetect", 1, 0, 0) == FALSE) {
    GTEST_SKIP() << "this GStreamer has no facedetect";
  }
  const Picture portrait = drawn_face({"RGB", 320, 240});
  Harness harness("facedetect display=false ! " + element + "roi-labels=Face", hardware());
  const Buffer output = harness.process(portrait);
  const auto* found = gst_buffer_get_video_region_of_interest_meta(output.get());
  ASSERT_NE(found, nullptr);
  EXPECT_TRUE(found->x < 130 && found->x + found->w > 190) << "the box misses the eyes";
  const Picture all = checked_cpu_result({blur}, {portrait}).front();
  EXPECT_TRUE(is_same(picture_of(output, portrait.info),
                      confined(all, portrait, {{found->x, found->y, found->w, found->h}})));
}

INSTANTIATE_TEST_SUITE_P(, Detections, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
