// SPDX-License-Identifier: LGPL-2.1-or-later
// Properties that change while frames flow.
#include <gst/controller/controller.h>

#include <algorithm>
#include <thread>
#include <tuple>
#include <utility>

#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/pipeline.h"
#include "tests/element/support/probe.h"
#include "tests/reference/regions.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

/// Draws straight lines through the values, each at a frame of stream time.
void animate(GstElement* filter, const char* property,
             std::initializer_list<std::pair<int, double>> values) {
  const Owned<GstControlSource> source(gst_interpolation_control_source_new());
  g_object_set(source.get(), "mode", GST_INTERPOLATION_MODE_LINEAR, nullptr);
  for (const auto& [frame, value] : values) {
    gst_timed_value_control_source_set(GST_TIMED_VALUE_CONTROL_SOURCE(source.get()),
                                       frame * kFrameTime, value);
  }
  gst_object_add_control_binding(
      GST_OBJECT(filter),
      gst_direct_control_binding_new_absolute(GST_OBJECT(filter), property, source.get()));
}

class LiveControl : public ElementTest {
 public:
  Picture result_at(Harness& harness, GstClockTime time) const {
    Buffer input = buffer_of(picture);
    input->pts = time;
    return picture_of(harness.process(std::move(input)), info);
  }
  Picture run_alone(const Settings& settings) const {
    return checked_cpu_result({settings}, {picture}).front();
  }

  const VideoInfo info{"NV12", 37, 23};
  const Picture picture = smooth(info);
};

TEST_P(LiveControl, APropertyChangeAppliesToTheNextFrame) {
  Harness harness("cumedian radius=0", hardware());
  harness.set_input(info);
  unsigned seed = 0;
  std::vector<std::tuple<int, Picture, Buffer>> frames;
  for (const int radius : {0, 1, 2, 0, 0, 3, 0, 1}) {
    harness.set("radius", std::to_string(radius));
    const Picture source = noise(info, ++seed);
    const Buffer input = buffer_of(source);
    Buffer output = harness.process(share(input));
    EXPECT_EQ(output == input, radius == 0);
    frames.emplace_back(radius, source, std::move(output));
  }
  // Read only now, so that a change cannot have reached back to a frame that was still queued.
  for (const auto& [radius, source, output] : frames) {
    EXPECT_TRUE(is_filtered(picture_of(output, info), MedianSettings{.radius = radius}, source));
  }
}

TEST_P(LiveControl, OtherThreadsLeaveEachFrameOneWholeSet) {
  const Area left{1, 1, 15, 20};
  const Area right{20, 3, 15, 15};
  const Picture gentle = run_alone(BoxBlurSettings{.radius = 1});
  const Picture strong = run_alone(BoxBlurSettings{.radius = 4});
  // The right rectangle is only ever set together with the larger radius.
  const Clip possible{picture, confined(gentle, picture, {left}), confined(strong, picture, {left}),
                      confined(strong, picture, {right})};
  Harness harness(R"(cuboxblur regions="1,1,15,20")", hardware());
  GstElement* filter = harness.filter();

  const std::jthread writer([filter](const std::stop_token& stop) {
    for (int round = 0; !stop.stop_requested(); ++round) {
      g_object_set(filter, "radius", 4, "regions", "20,3,15,15", nullptr);
      g_object_set(filter, "regions", "1,1,15,20", "radius", round % 2, nullptr);
    }
  });
  const std::jthread reader([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      gchar* text = nullptr;
      g_object_get(filter, "regions", &text, nullptr);
      const std::string regions = Owned<gchar>(text).get();
      ASSERT_TRUE(regions == "1,1,15,20" || regions == "20,3,15,15") << regions;
      harness.total_stats();
    }
  });
  for (int frame = 0; frame < 300; ++frame) {
    const Picture result = harness.result_of(picture);
    ASSERT_TRUE(std::ranges::any_of(
        possible, [&](const Picture& one) { return !first_difference(result, one); }));
  }
}

TEST_P(LiveControl, OtherThreadsMayChangePropertiesAcrossRestarts) {
  Pipeline pipeline(kFeed + (" ! cuconvolve kernel=1 ! " + keeper()), hardware());
  // Every one of these passes frames on, or copies them.
  const std::jthread writer([&, filter = pipeline.filter()](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      g_object_set(filter, "kernel", "0 1 0", "regions", "3,3,9,9", nullptr);
      g_object_set(filter, "horizontal", "1", "regions", nullptr, nullptr);
      pipeline.total_stats();
    }
  });
  const Clip clip = noise_clip(info, 3);
  for (int run = 0; run < 10; ++run) {
    pipeline.run(clip);
    EXPECT_TRUE(is_same(pipeline.take_pictures(info), clip));
    pipeline.stop();
  }
}

TEST_P(LiveControl, AControllerRampsAPropertyThroughZero) {
  Harness harness("cublur", hardware());
  animate(harness.filter(), "sigma", {{0, 0}, {4, 10}, {8, 0}});
  harness.set_input(info);
  int frame = 0;
  for (const double sigma : {0.0, 2.5, 5.0, 7.5, 10.0, 7.5, 5.0, 2.5, 0.0}) {
    EXPECT_TRUE(is_same(result_at(harness, frame++ * kFrameTime),
                        sigma == 0 ? picture : run_alone(BlurSettings{.sigma = sigma})));
  }
}

TEST_P(LiveControl, ControllersFollowStreamTime) {
  Harness harness(R"(cuboxblur regions="12,8,4,4")", hardware());
  animate(harness.filter(), "radius", {{0, 0}, {16, 16}});
  animate(harness.filter(), "region-margin", {{0, 0}, {16, 4}});
  harness.set_input(info);
  const auto expect_values_of = [&](int frame, GstClockTime time) {
    const Area grown{12 - frame, 8 - frame, 4 + 2 * frame, 4 + 2 * frame};
    EXPECT_TRUE(is_same(result_at(harness, time),
                        confined(run_alone(BoxBlurSettings{.radius = frame}), picture, {grown})))
        << "at frame " << frame << " of stream time";
  };

  // Timestamps, running time and stream time all differ.
  for (const double rate : {1.0, 2.0, -1.0}) {
    GstSegment segment;
    gst_segment_init(&segment, GST_FORMAT_TIME);
    segment.rate = rate;
    segment.base = 50 * kFrameTime;
    segment.start = 100 * kFrameTime;
    segment.stop = 110 * kFrameTime;
    segment.time = 2 * kFrameTime;
    harness.send(gst_event_new_segment(&segment));
    expect_values_of(6, 104 * kFrameTime);
    expect_values_of(3, 101 * kFrameTime);
    // A frame without a stream time keeps the last values.
    expect_values_of(3, GST_CLOCK_TIME_NONE);
  }
}

TEST_P(LiveControl, GoingInAndOutOfPassthroughDropsNoFrame) {
  constexpr int kFrames = 40;
  // The source draws into the pool that it is offered, and the sink holds every frame.
  const std::string source = "videotestsrc pattern=snow num-buffers=40 ! " + caps_text(info);
  Pipeline pipeline(source + " ! cumedian ! queue ! " + keeper(), hardware());
  Clip expected;
  const Probe switcher(pipeline.filter(), "sink", [&](const Buffer& frame) {
    const int radius = static_cast<int>(expected.size()) / 3 % 2;
    const bool hidden = expected.size() % 5 != 0;
    g_object_set(pipeline.filter(), "radius", radius, "regions", hidden ? nullptr : "", nullptr);
    const Clip input{picture_of(frame, info)};
    expected.push_back(
        checked_cpu_result({MedianSettings{.radius = hidden ? radius : 0}}, input)[0]);
  });
  pipeline.run();
  ASSERT_EQ(std::ssize(expected), kFrames);
  EXPECT_TRUE(is_same(pipeline.take_pictures(info), expected));
}

TEST_P(LiveControl, PassthroughLeavesNoStalePool) {
  Harness harness("cumedian", hardware());
  for (const VideoInfo& next : {VideoInfo("RGBA", 90, 50), VideoInfo("GRAY8", 5, 3), info}) {
    const Picture before = noise(VideoInfo("I420", 20, 10));
    const Owned<GstBufferPool> old_pool(
        GST_BUFFER_POOL(gst_object_ref(harness.process(before)->pool)));
    const Picture after = noise(next);
    harness.set("radius", "0");
    EXPECT_TRUE(is_same(harness.result_of(after), after));
    EXPECT_FALSE(gst_buffer_pool_is_active(old_pool.get()));
    EXPECT_EQ(GST_OBJECT_REFCOUNT_VALUE(old_pool.get()), 1);
    harness.set("radius", "1");
    EXPECT_TRUE(is_filtered(harness.result_of(after), MedianSettings{}, after));
  }
}

INSTANTIATE_TEST_SUITE_P(, LiveControl, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
