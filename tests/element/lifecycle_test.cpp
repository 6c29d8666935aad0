// SPDX-License-Identifier: LGPL-2.1-or-later
// From start to stop: the choice of a back end, statistics and restarts.
#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/pipeline.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

class Lifecycle : public ElementTest {
 public:
  static std::string between_feed_and_keeper(const std::string& elements) {
    return kFeed + (" ! " + elements + " ! ") + keeper();
  }

  const VideoInfo info{"I420", 37, 23};
};

TEST_P(Lifecycle, AutoTakesTheGpuWhereItWorks) {
  // No machine has this many GPUs, so the test means the same with a GPU and without.
  Pipeline pipeline(between_feed_and_keeper("cumedian"), hardware());
  pipeline.set("backend", "auto");
  pipeline.set("cuda-device-id", on_gpu() ? "-1" : "9999");
  const Clip clip = noise_clip(info, 2);
  pipeline.run(clip);
  EXPECT_TRUE(is_filtered(pipeline.take_pictures(info), MedianSettings{}, clip));
  EXPECT_EQ(pipeline.total_stats().backend, backend_name(hardware()));
}

TEST_P(Lifecycle, DemandingAMissingGpuIsAnErrorThatSaysWhy) {
  Pipeline pipeline("videotestsrc num-buffers=1 ! cumedian ! fakesink", hardware());
  pipeline.set("backend", "cuda");
  pipeline.set("cuda-device-id", "9999");
  EXPECT_FALSE(pipeline.try_run());
  const std::vector<Complaint> errors = pipeline.take_errors();
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_EQ(errors[0].domain, GST_RESOURCE_ERROR);
  EXPECT_TRUE(errors[0].mentions("backend=cuda needs a usable GPU: ")) << errors[0].text;
  if (on_gpu()) {
    EXPECT_TRUE(errors[0].mentions("cuda-device-id 9999")) << errors[0].text;
  }

  pipeline.stop();
  pipeline.set("backend", backend_name(hardware()));
  pipeline.set("cuda-device-id", "-1");
  EXPECT_TRUE(pipeline.try_run());
}

TEST_P(Lifecycle, TheBackEndCannotChangeWhilePlaying) {
  Harness harness("cumedian", hardware());
  for (const auto& [name, value] : {std::pair{"backend", on_gpu() ? "cpu" : "cuda"},
                                    {"cuda-device-id", "1"},
                                    {"n-threads", "3"}}) {
    gint before = 0;
    gint after = 0;
    g_object_get(harness.filter(), name, &before, nullptr);
    harness.set(name, value);
    g_object_get(harness.filter(), name, &after, nullptr);
    EXPECT_EQ(after, before) << name;
    const std::vector<Complaint> warnings = harness.take_warnings();
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(warnings[0].mentions(name)) << warnings[0].text;
  }
  const Picture input = noise(info);
  EXPECT_TRUE(is_filtered(harness.result_of(input), MedianSettings{}, input));
  EXPECT_EQ(harness.total_stats().backend, backend_name(hardware()));
}

TEST_P(Lifecycle, TheBackEndCanChangeInReady) {
  Pipeline pipeline(between_feed_and_keeper("cumedian"), hardware());
  const Clip clip = noise_clip(info, 2);
  for (const Hardware next : {hardware(), Hardware::cpu, hardware()}) {
    ASSERT_EQ(gst_element_set_state(pipeline.root(), GST_STATE_READY), GST_STATE_CHANGE_SUCCESS);
    pipeline.set("backend", backend_name(next));
    pipeline.run(clip);
    EXPECT_TRUE(is_filtered(pipeline.take_pictures(info), MedianSettings{}, clip));
    EXPECT_EQ(pipeline.total_stats().backend, backend_name(next));
  }
}

TEST_P(Lifecycle, ARestartBeginsAfresh) {
  Pipeline pipeline(between_feed_and_keeper("cuenhance"), hardware());
  const Clip clip{smooth(info, 1, 0.2), noise(info), noise(info, 2)};
  for (int run = 0; run < 5; ++run) {
    pipeline.run(clip);
    EXPECT_TRUE(is_filtered(pipeline.take_pictures(info), EnhanceSettings{}, clip));
    EXPECT_EQ(pipeline.total_stats().frames, clip.size());
    pipeline.stop();
  }
}

TEST_P(Lifecycle, StatsCountFramesAndCopies) {
  Harness harness("cumedian", hardware());
  EXPECT_EQ(harness.total_stats().frames, 0U);
  for (const Picture& picture : noise_clip(info, 3)) harness.result_of(picture);

  const Stats stats = harness.total_stats();
  EXPECT_EQ(stats.backend, backend_name(hardware()));
  EXPECT_EQ(stats.frames, 3U);
  EXPECT_EQ(stats.uploads, on_gpu() ? 3U : 0U);
  EXPECT_EQ(stats.downloads, on_gpu() ? 3U : 0U);
  EXPECT_GT(stats.average_time, 0U);
}

TEST_P(Lifecycle, PassedFramesCountOnlyAsFrames) {
  Harness harness("cumedian radius=0", hardware());
  for (const Picture& picture : noise_clip(info, 3)) harness.result_of(picture);

  const Stats stats = harness.total_stats();
  EXPECT_EQ(stats.frames, 3U);
  EXPECT_EQ(stats.uploads, 0U);
  EXPECT_EQ(stats.downloads, 0U);
  EXPECT_EQ(stats.average_time, 0U);
}

TEST_P(Lifecycle, StatsArePostedAtTheEndAndOutliveTheRun) {
  Pipeline pipeline(between_feed_and_keeper("cumedian"), hardware());
  EXPECT_EQ(pipeline.total_stats().frames, 0U);
  pipeline.run(noise_clip(info, 4));

  const std::vector<Owned<GstMessage>> messages = pipeline.take_messages(GST_MESSAGE_ELEMENT);
  ASSERT_EQ(messages.size(), 1U);
  EXPECT_EQ(GST_MESSAGE_SRC(messages[0].get()), GST_OBJECT(pipeline.filter()));
  const Stats posted = parse_stats(gst_message_get_structure(messages[0].get()));
  EXPECT_EQ(posted.backend, backend_name(hardware()));
  EXPECT_EQ(posted.frames, 4U);
  EXPECT_GT(posted.average_time, 0U);

  pipeline.stop();
  EXPECT_EQ(pipeline.total_stats().frames, 4U);
}

TEST_P(Lifecycle, AStreamMayEndBeforeItsCaps) {
  Harness harness("cuenhance", hardware());
  harness.send(gst_event_new_eos());
  EXPECT_EQ(harness.take_messages(GST_MESSAGE_ELEMENT).size(), 1U);
}

TEST_P(Lifecycle, InstancesShareNoState) {
  Harness gentle("cublur sigma=1", hardware());
  Harness strong("cublur sigma=8", hardware());
  for (const Picture& input : noise_clip(info, 3)) {
    const Buffer first = gentle.process(input);
    const Buffer second = strong.process(input);
    EXPECT_TRUE(is_filtered(picture_of(first, info), BlurSettings{.sigma = 1}, input));
    EXPECT_TRUE(is_filtered(picture_of(second, info), BlurSettings{.sigma = 8}, input));
  }
}

INSTANTIATE_TEST_SUITE_P(, Lifecycle, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
