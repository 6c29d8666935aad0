// SPDX-License-Identifier: LGPL-2.1-or-later
// A stop, or a flush, that meets whatever another thread is doing.
#include <gst/video/video.h>

#include <chrono>
#include <functional>
#include <thread>
#include <utility>

#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/pipeline.h"
#include "tests/support/dice.h"
#include "tests/support/environment.h"
#include "tests/support/patterns.h"
#include "tests/support/poll.h"

namespace cufilters::test {
namespace {

Owned<GstPad> static_pad(GstElement* element, const char* name) {
  return Owned<GstPad>(gst_element_get_static_pad(element, name));
}

class Stopping : public ElementTest {
 public:
  bool answers_allocation(GstElement* filter) const {
    const Owned<GstQuery> query(gst_query_new_allocation(parse_caps(caps_text(info)).get(), TRUE));
    return gst_pad_query(static_pad(filter, "sink").get(), query.get()) != FALSE;
  }

  /// Plays and stops again within 4 ms, many times. GstBaseTransform may warn of that. The pipeline
  /// must have no capsfilter: one that is stopped between two events makes the source fail.
  static void stop_early(Pipeline& pipeline, int times) {
    Dice dice(1);
    for (int time = 0; time < times && !HasFailure(); ++time) {
      ASSERT_NE(gst_element_set_state(pipeline.root(), GST_STATE_PLAYING),
                GST_STATE_CHANGE_FAILURE);
      std::this_thread::sleep_for(std::chrono::microseconds(dice.between(0, 4000)));
      ASSERT_EQ(gst_element_set_state(pipeline.root(), GST_STATE_READY), GST_STATE_CHANGE_SUCCESS);
      for (const Complaint& error : pipeline.take_errors()) ADD_FAILURE() << error.text;
      for (const Complaint& warning : pipeline.take_warnings()) {
        EXPECT_EQ(warning.text, "not negotiated");
      }
      pipeline.drop_messages();
      postpone_watchdog();
    }
  }

  /// Pushes a frame, and calls `interrupt` once the element has taken it. That is when it asks
  /// downstream for a pool.
  GstFlowReturn push_and(Harness& harness, std::function<void()> interrupt) const {
    harness.set_input(info);
    gst_harness_push_upstream_event(harness.get(), gst_event_new_reconfigure());
    const auto call = [](GstPad*, GstPadProbeInfo* probe, gpointer function) {
      if (GST_QUERY_TYPE(probe->data) != GST_QUERY_ALLOCATION) return GST_PAD_PROBE_OK;
      (*static_cast<std::function<void()>*>(function))();
      return GST_PAD_PROBE_REMOVE;
    };
    gst_pad_add_probe(static_pad(harness.filter(), "src").get(),
                      GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM, call, &interrupt, nullptr);
    return harness.push(buffer_of(noise(info)));
  }

  const VideoInfo info{"NV12", 64, 48};
  const int stops = number_from_environment("CUFILTERS_TEST_STOPS", 300);
};

TEST_P(Stopping, AnEarlyStopPostsNoError) {
  Pipeline pipeline("videotestsrc ! " + describe(main_chain()) + " ! fakesink", hardware());
  stop_early(pipeline, stops);
}

TEST_P(Stopping, AnotherThreadMayAskAndTellAnythingMeanwhile) {
  Pipeline pipeline("videotestsrc ! cuenhance ! fakesink", hardware());
  GstElement* filter = pipeline.filter();
  // Only the filter is to negotiate again.
  const auto drop_reconfigure = [](GstPad*, GstPadProbeInfo* probe, gpointer) {
    return GST_EVENT_TYPE(probe->data) == GST_EVENT_RECONFIGURE ? GST_PAD_PROBE_DROP
                                                                : GST_PAD_PROBE_OK;
  };
  gst_pad_add_probe(static_pad(filter, "sink").get(), GST_PAD_PROBE_TYPE_EVENT_UPSTREAM,
                    drop_reconfigure, nullptr, nullptr);
  const std::jthread other([&](const std::stop_token& token) {
    const Owned<GstPad> sink = static_pad(filter, "sink");
    const Owned<GstPad> source = static_pad(filter, "src");
    const Owned<GstContext> context(gst_context_new("something.else", TRUE));
    while (!token.stop_requested()) {
      answers_allocation(filter);
      gst_pad_query(sink.get(), Owned<GstQuery>(gst_query_new_drain()).get());
      for (GstPad* pad : {sink.get(), source.get()}) {
        gst_pad_query(pad, Owned<GstQuery>(gst_query_new_caps(nullptr)).get());
        gst_pad_query(pad, Owned<GstQuery>(gst_query_new_context("gst.cuda.context")).get());
        gst_pad_query(pad, Owned<GstQuery>(gst_query_new_context("gst.gl.GLDisplay")).get());
        EXPECT_TRUE(gst_pad_query_accept_caps(pad, parse_caps(caps_text(info)).get()));
      }
      gst_pad_send_event(source.get(), gst_event_new_reconfigure());
      gst_element_set_context(filter, context.get());
      g_object_set(filter, "amount", 1.0, "regions", "9,9,9,9", "roi-labels", "face", nullptr);
      pipeline.total_stats();
    }
  });
  stop_early(pipeline, stops / 3);
}

TEST_P(Stopping, AnAllocationQueryFailsQuietlyWithoutAStream) {
  Pipeline pipeline("videotestsrc num-buffers=1 ! " + caps_text(info) + " ! cublur ! fakesink",
                    hardware());
  EXPECT_FALSE(answers_allocation(pipeline.filter()));
  pipeline.run();
  EXPECT_TRUE(answers_allocation(pipeline.filter()));
  for (const GstState state : {GST_STATE_READY, GST_STATE_NULL, GST_STATE_PAUSED}) {
    gst_element_set_state(pipeline.root(), GST_STATE_READY);
    gst_element_set_state(pipeline.filter(), state);
    EXPECT_FALSE(answers_allocation(pipeline.filter())) << state;
  }
}

// In pull mode, frames would be filtered outside the lock that a stop waits for.
TEST_P(Stopping, ADownstreamThatCouldPullGetsFramesPushed) {
  Pipeline pipeline("filesrc location=/proc/self/exe blocksize=4608 num-buffers=3 ! " +
                        caps_text(info) +
                        " ! cumedian ! rawvideoparse use-sink-caps=true ! fakesink",
                    hardware());
  pipeline.run();
  EXPECT_EQ(pipeline.total_stats().frames, 3U);
}

INSTANTIATE_TEST_SUITE_P(, Stopping, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

/// Only on the CPU can a frame take seconds.
class StoppingTheCpu : public Stopping {};

TEST_P(StoppingTheCpu, AFlushEndsTheWorkOnAFrame) {
  Harness harness("cumedian radius=9", hardware());
  EXPECT_EQ(push_and(harness, [&] { harness.send(gst_event_new_flush_start()); }),
            GST_FLOW_FLUSHING);
  EXPECT_EQ(harness.total_stats().frames, 0U);

  harness.send(gst_event_new_flush_stop(TRUE));
  harness.send_segment();
  const Picture picture = noise(info, 2);
  EXPECT_TRUE(is_filtered(harness.result_of(picture), MedianSettings{.radius = 9}, picture));
}

TEST_P(StoppingTheCpu, AStopEndsTheWorkOnAFrame) {
  Harness harness("cumedian radius=9", hardware());
  std::jthread stopper;
  const auto begin_stop = [&] {
    stopper = std::jthread([&] { gst_element_set_state(harness.filter(), GST_STATE_READY); });
    const Owned<GstPad> sink = static_pad(harness.filter(), "sink");
    poll_until(std::chrono::milliseconds(1),
               [&] { return gst_pad_is_active(sink.get()) == FALSE; });
  };
  EXPECT_EQ(push_and(harness, begin_stop), GST_FLOW_FLUSHING);
  stopper.join();
  EXPECT_EQ(harness.total_stats().frames, 0U);

  gst_element_set_state(harness.filter(), GST_STATE_PLAYING);
  const Picture picture = noise(info, 2);
  EXPECT_TRUE(is_filtered(harness.result_of(picture), MedianSettings{.radius = 9}, picture));
}

INSTANTIATE_TEST_SUITE_P(, StoppingTheCpu, testing::Values(Hardware::cpu),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
