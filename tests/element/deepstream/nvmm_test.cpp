// SPDX-License-Identifier: LGPL-2.1-or-later
// Batches in NVMM, against each source's frames alone on the CPU.
#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "tests/element/deepstream/batches.h"
#include "tests/element/support/probe.h"
#include "tests/element/support/region_test.h"

namespace cufilters::test {
namespace {

struct Shot {
  unsigned source;
  Picture picture;
  std::vector<Object> objects{};
};

class Nvmm : public RegionTest {
 public:
  void SetUp() override {
    RegionTest::SetUp();
    if (!has_deepstream()) GTEST_SKIP() << "DeepStream's libraries are not installed";
  }

  /// Each call is one frame's time later.
  Buffer muxed(const std::vector<Shot>& shots, unsigned capacity = 4) {
    Clip pictures;
    std::vector<FrameFacts> frames;
    for (const Shot& shot : shots) {
      frames.push_back({static_cast<unsigned>(frames.size()), shot.source, now, shot.objects});
      pictures.push_back(shot.picture);
    }
    // The metas need not be in the frames' order.
    std::reverse(frames.begin(), frames.end());
    Buffer batch = batch_of(video, pictures, {capacity});
    add_batch_meta(batch, capacity, frames);
    batch->pts = std::exchange(now, now + kFrameTime);
    return batch;
  }

  Clip results_of(Harness& harness, Buffer batch) const {
    harness.set_input_caps(caps_text(video, kNvmmCaps));
    return pictures_in(harness.process(std::move(batch)), video);
  }

  std::string refusal_of(Buffer batch) const {
    Harness harness("cumedian", hardware());
    harness.set_input_caps(caps_text(video, kNvmmCaps));
    EXPECT_EQ(harness.push(std::move(batch)), GST_FLOW_ERROR);
    return harness.take_errors().at(0).text;
  }

  Picture blurred_in(const std::vector<Area>& areas) const {
    return confined(checked_cpu_result({blur}, {scene}).front(), scene, areas);
  }

  VideoInfo video{"NV12", 70, 46};
  const Picture scene = noise(video);
  const Object person{"person", 11.5F, 7.25F, 20, 12};
  const Area persons_pixels{11, 7, 21, 13};
  GstClockTime now = 0;
};

TEST_P(Nvmm, EveryFilterGivesTheCpusBytesAndCopiesNothing) {
  for (const Settings& settings : every_filter()) {
    Harness harness(describe(settings), hardware());
    Harness cpu(describe(settings), Hardware::cpu);
    for (const char* format : {"NV12", "P010_10LE", "I420", "RGBA", "GRAY8", "BGRx", "RGB", "BGR",
                               "GRAY16_LE", "Y444", "UYVY"}) {
      video = {format, 70, 46};
      for (const Picture& input : noise_clip(video, 2)) {
        EXPECT_TRUE(is_same(results_of(harness, batch_of(video, {input})), {cpu.result_of(input)}))
            << describe(settings) << ' ' << format;
      }
    }
    EXPECT_EQ(harness.total_stats().uploads + harness.total_stats().downloads, 0U);
  }
}

TEST_P(Nvmm, ABatchIsFinishedWhereverItCanBeSeen) {
  const Clip expected = checked_cpu_result({MedianSettings{}, blur}, {scene});
  for (const char* rest :
       {"cublur sigma=12", "queue ! cublur sigma=12", "cublur sigma=12 ! cublur sigma=0",
        "cublur sigma=0 ! cublur sigma=12", "cublur sigma=0 ! queue ! cublur sigma=12"}) {
    Harness harness(std::string("cumedian ! ") + rest, hardware());
    for (int frame = 0; frame < 3; ++frame)
      EXPECT_TRUE(is_same(results_of(harness, batch_of(video, {scene})), expected)) << rest;
  }
  for (const char* pad : {"src", "sink"}) {
    Harness harness("cumedian name=src ! cublur name=sink ! cublur sigma=0", hardware());
    Clip seen;
    const Probe probe(harness.element(pad), pad,
                      [&](const Buffer& batch) { seen = pictures_in(batch, video); });
    results_of(harness, batch_of(video, {scene}));
    EXPECT_TRUE(is_filtered(seen, MedianSettings{}, {scene})) << pad;
  }
}

TEST_P(Nvmm, HistoryBelongsToEachOf64SourcesWhateverItsPlace) {
  constexpr unsigned kSources = 64;
  const std::string description = "cuenhance ! cudenoise";
  Harness harness(description, hardware());
  std::mt19937 random(18);
  std::map<unsigned, Clip> inputs;
  std::map<unsigned, Clip> outputs;
  const Clip pictures = noise_clip(video, 7);
  for (unsigned round = 0; round < 4; ++round) {
    std::vector<Shot> shots;
    for (unsigned source = 0; source < kSources; ++source) {
      // Some sources miss a batch, and some have two frames in one.
      if ((source + round) % 8 != 0)
        shots.push_back({1000 + source, pictures[(source + round) % 7]});
      if ((source + round) % 16 == 1) shots.push_back({1000 + source, smooth(video)});
    }
    std::shuffle(shots.begin(), shots.end(), random);
    const Clip results = results_of(harness, muxed(shots, kSources));
    ASSERT_EQ(results.size(), shots.size());
    for (std::size_t place = 0; place < shots.size(); ++place) {
      inputs[shots[place].source].push_back(shots[place].picture);
      outputs[shots[place].source].push_back(results[place]);
    }
  }
  EXPECT_EQ(harness.total_stats().frames, 2U * 4 * 60);
  for (const auto& [source, clip] : inputs) {
    Harness alone(description, Hardware::cpu);
    for (std::size_t frame = 0; frame < clip.size(); ++frame)
      EXPECT_TRUE(is_same(outputs[source][frame], alone.result_of(clip[frame]))) << source;
  }
}

TEST_P(Nvmm, ObjectsAreRegionsByLabelAndConfidenceAndTheirMetaGoesOn) {
  Harness harness(element + "roi-labels=Person min-confidence=0.5", hardware());
  const Object unsure{"person", 40, 20, 10, 10, 0.3F};
  const Object tracked{"person", 50, 30, 10, 10, -0.1F};
  const Object other{"car", 0, 0, 30, 30};
  harness.set_input_caps(caps_text(video, kNvmmCaps));
  const Buffer output = harness.process(
      muxed({{5, scene, {person, unsure}}, {2, scene, {other}}, {9, scene, {tracked}}}));
  EXPECT_TRUE(is_same(pictures_in(output, video),
                      {blurred_in({persons_pixels}), scene, blurred_in({{50, 30, 10, 10}})}));
  EXPECT_EQ(labels_in(output).size(), 4U);
  EXPECT_EQ(harness.total_stats().frames_with_regions, 2U);
}

TEST_P(Nvmm, HeldBoxesBelongToASourceUntilItEnds) {
  Harness harness(element + "roi-labels=* region-hold=1", hardware());
  const Picture hidden = blurred_in({persons_pixels});
  results_of(harness, muxed({{5, scene, {person}}, {2, scene}, {7, scene, {person}}}));
  EXPECT_TRUE(is_same(results_of(harness, muxed({{2, scene}, {7, scene}, {5, scene}})),
                      {scene, hidden, hidden}));
  harness.send(end_of_source(5));
  EXPECT_TRUE(is_same(results_of(harness, muxed({{5, scene}, {7, scene}})), {scene, hidden}));
}

TEST_P(Nvmm, HeldBoxesOutlastWhatMuxersDo) {
  Harness harness(element + "roi-labels=* region-hold=1", hardware());
  const Picture hidden = blurred_in({persons_pixels});
  // An adaptive muxer's batches are only as large as they need to be.
  const auto results_for = [&](const std::vector<FrameFacts>& frames) {
    Buffer batch =
        batch_of(video, Clip(frames.size(), scene), {static_cast<unsigned>(frames.size())});
    add_batch_meta(batch, 4, frames);
    return results_of(harness, std::move(batch));
  };
  results_for({{0, 1, 0, {person}, 0}, {1, 0, 0, {}, 1}});
  harness.send(end_of_source(1));  // a pad, whose source_id is 0
  EXPECT_TRUE(is_same(results_for({{0, 1, kFrameTime, {}, 0}}), {hidden}));

  results_for({{0, 9, 0, {}, 2, 2}, {1, 9, 0, {person}, 2, 2}});
  EXPECT_TRUE(is_same(results_for({{0, 9, kFrameTime, {}, 2, 2}, {1, 9, kFrameTime, {}, 2, 2}}),
                      {scene, hidden}));
}

TEST_P(Nvmm, ASourceThatEndsOrStaysAwayIsForgotten) {
  const Picture fresh = Harness("cuenhance", Hardware::cpu).result_of(smooth(video));
  Harness harness("cuenhance", hardware());
  results_of(harness, muxed({{1, scene}, {2, scene}, {3, scene}}));
  harness.send(end_of_source(1));
  const Clip results = results_of(harness, muxed({{1, smooth(video)}, {2, smooth(video)}}));
  EXPECT_TRUE(is_same(results.at(0), fresh));
  EXPECT_FALSE(is_same(results.at(1), fresh));
  now += 61 * GST_SECOND;
  results_of(harness, muxed({{1, scene}}));
  EXPECT_TRUE(is_same(results_of(harness, muxed({{3, smooth(video)}})), {fresh}));
}

TEST_P(Nvmm, ObjectsCountInATiledFrameAndInSystemMemory) {
  const std::vector<FrameFacts> tiles{{0, 4, 0, {person}}, {1, 6, 0, {{"car", 50, 30, 10, 10}}}};
  const Picture expected = blurred_in({persons_pixels, {50, 30, 10, 10}});
  Harness harness(element + "roi-labels=*", hardware());
  Buffer tiled = batch_of(video, {scene}, {.capacity = 1});
  add_batch_meta(tiled, 2, tiles);
  EXPECT_TRUE(is_same(results_of(harness, std::move(tiled)), {expected}));

  Harness cpu(element + "roi-labels=*", Hardware::cpu);
  Buffer plain = buffer_of(scene);
  add_batch_meta(plain, 2, tiles);
  cpu.set_input(video);
  EXPECT_TRUE(is_same(picture_of(cpu.process(std::move(plain)), video), expected));
}

TEST_P(Nvmm, ABoxThatIsNoNumberHidesEverything) {
  Harness harness(element + "roi-labels=*", hardware());
  EXPECT_TRUE(is_same(results_of(harness, muxed({{0, scene, {{"face", NAN, 3, 5, INFINITY}}}})),
                      {blurred_in({{0, 0, 70, 46}})}));
  expect_one_warning(harness, {"a detector gave a box"});
}

TEST_P(Nvmm, BatchesMayBeEmptyChangeTheirSizeAndChangeTheirFormat) {
  Harness harness("cumedian", hardware());
  EXPECT_TRUE(results_of(harness, muxed({})).empty());
  for (const unsigned capacity : {1, 6, 2}) {
    const Clip clip = noise_clip(video, static_cast<int>(capacity));
    EXPECT_TRUE(is_filtered(results_of(harness, batch_of(video, clip, {capacity})),
                            MedianSettings{}, clip));
  }

  const VideoInfo gray("GRAY8", 70, 46);
  Harness graying("cugray", hardware());
  graying.require_output_caps(kNvmmCaps + std::string(",format=GRAY8"));
  graying.set_input_caps(caps_text(video, kNvmmCaps));
  Harness cpu("cugray", Hardware::cpu);
  cpu.require_output_caps("video/x-raw,format=GRAY8");
  const Buffer output = graying.process(muxed({{0, scene, {person}}}));
  EXPECT_TRUE(is_same(pictures_in(output, gray), {picture_of(cpu.process(scene), gray)}));
  EXPECT_EQ(labels_in(output), std::vector<std::string>{"person"});
}

TEST_P(Nvmm, WhatKernelsCannotReadIsRefusedWithAWayRound) {
  const auto expect_refusal = [&](Buffer batch, const char* cause, const char* way_round) {
    const std::string text = refusal_of(std::move(batch));
    EXPECT_NE(text.find(cause), std::string::npos) << text;
    EXPECT_NE(text.find(way_round), std::string::npos) << text;
  };
  expect_refusal(batch_of(video, {scene}, {.block_linear = true}), "block-linear",
                 "bl-output=false");
  expect_refusal(batch_of(video, {scene}, {.memory_type = 4}), "surface arrays", "nvvideoconvert");
  expect_refusal(batch_of(video, {scene}, {.memory_type = 6}), "memory type 6", "nvvideoconvert");
  expect_refusal(batch_of(video, {scene}, {.gpu_id = 1}), "on GPU 1", "cuda-device-id=1");
  expect_refusal(buffer_of(scene), "no NvBufSurface", "memory:NVMM");
  const Picture small = noise({"NV12", 64, 40});
  expect_refusal(batch_of(small.info, {small}), "64x40", "one size");
  const Picture planar = noise({"I420", 70, 46});
  expect_refusal(batch_of(planar.info, {planar}), "planes", "NV12");
  Buffer overstated = batch_of(video, {scene});
  add_batch_meta(overstated, 4, {{2, 0, 0, {person}}});
  expect_refusal(std::move(overstated), "frame 2", "only 1");
}

TEST_P(Nvmm, IsChosenOnlyWhereUpstreamHasNothingElse) {
  const auto answer_to = [](const Harness& harness, const std::string& offer) {
    return Owned<GstCaps>(gst_pad_peer_query_caps(harness.get()->srcpad, parse_caps(offer).get()));
  };
  const std::string nvmm = caps_text(video, kNvmmCaps);
  const std::string both = nvmm + ';' + caps_text(video);
  const auto is_only = [](const Owned<GstCaps>& caps, const std::string& expected) {
    return gst_caps_is_equal(caps.get(), parse_caps(expected).get()) != FALSE;
  };
  Harness harness("cumedian ! cublur", hardware());
  EXPECT_TRUE(is_only(answer_to(harness, both), caps_text(video)));
  EXPECT_TRUE(is_only(answer_to(harness, nvmm), nvmm));
  harness.require_output_caps(nvmm);
  EXPECT_TRUE(is_only(answer_to(harness, both), nvmm));
  EXPECT_TRUE(is_only(answer_to(harness, caps_text(video)), "EMPTY"));
  EXPECT_TRUE(is_only(answer_to(Harness("cumedian", Hardware::cpu), nvmm), "EMPTY"));
}

INSTANTIATE_TEST_SUITE_P(, Nvmm, testing::ValuesIn(gpu_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
