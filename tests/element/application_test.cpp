// SPDX-License-Identifier: LGPL-2.1-or-later
// What applications do to a pipeline: seek, relink, skip late frames, and run many at once.
#include <algorithm>
#include <future>
#include <map>
#include <utility>

#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/pipeline.h"
#include "tests/element/support/probe.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

class Application : public ElementTest {
 public:
  const VideoInfo info{"NV12", 66, 50};
  const Clip clip = noise_clip(info, 12);
};

TEST_P(Application, SeeksWhilePlayingAndAfterTheEnd) {
  const std::string ball = " pattern=ball ! " + caps_text(info) + " ! ";
  Pipeline plain("videotestsrc num-buffers=30" + ball + keeper(), Hardware::cpu);
  plain.run();
  const Clip all = plain.take_pictures(info);

  const Chain chain{MedianSettings{}, EnhanceSettings{}};
  Pipeline pipeline("videotestsrc" + ball + describe(chain, " ! queue max-size-buffers=3 ! ") +
                        " ! " + keeper() + " max-buffers=8",
                    hardware());
  // The first seek meets frames under way in an endless stream. The others come after its end.
  gst_element_set_state(pipeline.root(), GST_STATE_PLAYING);
  for (const auto& [first, end] : {std::pair{20, 26}, {3, 9}, {3, 5}}) {
    ASSERT_EQ(gst_element_get_state(pipeline.root(), nullptr, nullptr, kTimeout),
              GST_STATE_CHANGE_SUCCESS);
    ASSERT_TRUE(gst_element_seek(pipeline.root(), 1, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH,
                                 GST_SEEK_TYPE_SET, first * kFrameTime, GST_SEEK_TYPE_SET,
                                 end * kFrameTime - 1));
    pipeline.wait_for_end();
    EXPECT_TRUE(is_same(pipeline.take_pictures(info),
                        checked_cpu_result(chain, Clip(all.begin() + first, all.begin() + end))));
  }
}

TEST_P(Application, FlushesInTheMiddleOfAFrame) {
  Harness harness("cumedian name=first ! cuboxblur name=second", hardware());
  harness.set_input(info);
  {
    const Probe flusher(harness.element("first"), "src",
                        [&](const Buffer&) { harness.send(gst_event_new_flush_start()); });
    EXPECT_EQ(harness.push(buffer_of(clip[0])), GST_FLOW_FLUSHING);
  }
  harness.send(gst_event_new_flush_stop(TRUE));
  harness.send_segment();
  EXPECT_TRUE(is_same(harness.result_of(clip[1]),
                      checked_cpu_result({MedianSettings{}, BoxBlurSettings{}}, {clip[1]})[0]));
}

TEST_P(Application, StartsAnotherStreamAfterTheEnd) {
  Harness harness("cumedian", hardware());
  for (const Picture& picture : {clip[0], noise(VideoInfo("RGB", 9, 70)), clip[1]}) {
    harness.send(gst_event_new_stream_start(describe(picture.info).c_str()));
    harness.set_input(picture.info);
    EXPECT_TRUE(is_filtered(harness.result_of(picture), MedianSettings{}, picture));
    harness.send(gst_event_new_eos());
    EXPECT_EQ(harness.take_messages(GST_MESSAGE_ELEMENT).size(), 1U);
  }
}

TEST_P(Application, LateFramesAreDroppedUnlessQosIsOff) {
  for (const auto& [description, late] : {std::pair{"cumedian", 3U}, {"cumedian qos=false", 0U}}) {
    Harness harness(description, hardware());
    harness.set_input(info);
    gst_harness_push_upstream_event(
        harness.get(), gst_event_new_qos(GST_QOS_TYPE_UNDERFLOW, 2, 0, kFrameTime * 5 / 2));
    constexpr unsigned kFrames = 5;
    for (unsigned frame = 0; frame < kFrames; ++frame) {
      Buffer input = buffer_of(clip[frame]);
      input->pts = frame * kFrameTime;
      ASSERT_EQ(harness.push(std::move(input)), GST_FLOW_OK);
      const Buffer output(gst_harness_try_pull(harness.get()));
      ASSERT_EQ(output == nullptr, frame < late);
      if (!output) continue;
      EXPECT_TRUE(is_filtered(picture_of(output, info), MedianSettings{}, clip[frame]));
      EXPECT_EQ(GST_BUFFER_IS_DISCONT(output.get()), late > 0 && frame == late);
    }
    EXPECT_EQ(harness.take_messages(GST_MESSAGE_QOS).size(), late);
    EXPECT_EQ(harness.total_stats().frames, kFrames - late);
    EXPECT_EQ(harness.total_stats().uploads, on_gpu() ? kFrames - late : 0);
  }
}

TEST_P(Application, ChangesSizeAndFormatWhilePlaying) {
  const std::vector<VideoInfo> infos{
      info, {"NV12", 130, 71}, {"YUY2", 130, 71}, {"GRAY16_LE", 3, 2}};
  Pipeline pipeline(
      "videotestsrc pattern=snow num-buffers=12 ! capsfilter name=choice "
      "caps-change-mode=delayed ! cumedian ! queue ! " +
          keeper(),
      hardware());
  const auto choose = [&](const VideoInfo& next) {
    g_object_set(pipeline.element("choice"), "caps", parse_caps(caps_text(next)).get(), nullptr);
  };
  choose(infos[0]);
  Clip inputs;
  const Probe changer(pipeline.filter(), "sink", [&](const Buffer& frame) {
    inputs.push_back(picture_of(frame, infos[inputs.size() / 3]));
    if (inputs.size() % 3 == 0) choose(infos[inputs.size() / 3 % infos.size()]);
  });
  pipeline.run();
  ASSERT_EQ(inputs.size(), 12U);
  for (const Picture& input : inputs) {
    const Buffer output = pipeline.take_buffer();
    ASSERT_TRUE(output);
    EXPECT_TRUE(is_filtered(picture_of(output, input.info), MedianSettings{}, input));
  }
}

TEST_P(Application, RelinksFiltersWhilePlaying) {
  const std::map<std::string, Settings> filters{{"median", MedianSettings{}},
                                                {"box", BoxBlurSettings{}}};
  const std::vector<std::vector<std::string>> routes{
      {"median"}, {}, {"median"}, {"median", "box"}, {"box", "median"}, {"box"}};
  Pipeline pipeline(
      kFeed + (" ! identity name=before ! cumedian name=median ! queue name=after ! " + keeper() +
               " cuboxblur name=box"),
      hardware());
  const auto route_of = [&](std::size_t frame) { return routes.at(frame / 2); };
  const auto relink = [&](const std::vector<std::string>& route) {
    for (const char* name : {"before", "median", "box"}) {
      const Owned<GstPad> pad(gst_element_get_static_pad(pipeline.element(name), "src"));
      if (const Owned<GstPad> peer{gst_pad_get_peer(pad.get())})
        gst_pad_unlink(pad.get(), peer.get());
    }
    for (const auto& [name, settings] : filters) {
      const bool used = std::ranges::count(route, name) > 0;
      gst_element_set_state(pipeline.element(name), used ? GST_STATE_PLAYING : GST_STATE_NULL);
    }
    GstElement* last = pipeline.element("before");
    for (const std::string& name : route) {
      EXPECT_TRUE(
          gst_element_link(std::exchange(last, pipeline.element(name)), pipeline.element(name)));
    }
    EXPECT_TRUE(gst_element_link(last, pipeline.element("after")));
  };
  std::size_t frame = 0;
  const Probe relinker(pipeline.element("before"), "sink", [&](const Buffer&) {
    if (frame > 0 && frame % 2 == 0) relink(route_of(frame));
    ++frame;
  });
  pipeline.run(clip);

  Clip expected;
  for (const Picture& input : clip) {
    Chain chain;
    for (const std::string& name : route_of(expected.size())) chain.push_back(filters.at(name));
    expected.push_back(checked_cpu_result(chain, {input})[0]);
  }
  EXPECT_TRUE(is_same(pipeline.take_pictures(info), expected));
}

TEST_P(Application, GoesOnAfterAFrameFoundNoLink) {
  Harness harness("cumedian ! identity name=next", hardware());
  harness.result_of(clip[0]);
  gst_element_unlink(harness.filter(), harness.element("next"));
  EXPECT_EQ(harness.push(buffer_of(clip[1])), GST_FLOW_NOT_LINKED);
  // New caps, too, must wait for the link.
  const Picture other = noise(VideoInfo("BGRA", 21, 9));
  harness.set_input(other.info);
  EXPECT_EQ(harness.push(buffer_of(other)), GST_FLOW_NOT_LINKED);
  ASSERT_TRUE(gst_element_link(harness.filter(), harness.element("next")));
  EXPECT_TRUE(is_filtered(harness.result_of(other), MedianSettings{}, other));
}

TEST_P(Application, GivesAFilterToPlaybin) {
  const auto feed_clip = +[](GstElement* /*playbin*/, GstElement* source, const Clip* pictures) {
    g_object_set(source, "format", GST_FORMAT_TIME, nullptr);
    feed(source, *pictures);
  };
  const std::string filter =
      std::string("cumedian name=filter backend=") + backend_name(hardware());
  Pipeline pipeline("playbin flags=video uri=appsrc:// video-filter=\"" + filter +
                        "\" video-sink=\"" + keeper() + '"',
                    hardware());
  g_signal_connect(pipeline.root(), "source-setup", G_CALLBACK(feed_clip),
                   const_cast<Clip*>(&clip));
  for (int run = 0; run < 2; ++run) {
    pipeline.run();
    EXPECT_TRUE(is_filtered(pipeline.take_pictures(info), MedianSettings{}, clip));
    EXPECT_EQ(pipeline.stats("filter").backend, backend_name(hardware()));
    pipeline.stop();
  }
}

TEST_P(Application, BranchesOnTheirOwnThreadsShareNoState) {
  Pipeline pipeline(kFeed + std::string(" ! tee name=fork") + " fork. ! queue ! cublur sigma=1 ! " +
                        keeper("gentle") + " fork. ! queue ! cublur sigma=8 ! " + keeper("strong"),
                    hardware());
  pipeline.run(clip);
  for (const auto& [sink, sigma] : {std::pair{"gentle", 1.0}, {"strong", 8.0}}) {
    EXPECT_TRUE(is_same(pipeline.take_pictures(info, sink),
                        checked_cpu_result({BlurSettings{.sigma = sigma}}, clip)));
  }
}

TEST_P(Application, PipelinesOnTheirOwnThreadsShareNoState) {
  Chain filters = every_filter();
  filters.insert(filters.end(),
                 {BlurSettings{.sigma = 1}, BlurSettings{.sigma = 8}, BlurSettings{.sigma = 20},
                  MedianSettings{.radius = 3}, EnhanceSettings{.stability = 0.3},
                  ConvolveSettings{.horizontal = {1, 2, 5}}});
  std::vector<std::future<Clip>> results;
  for (const Settings& settings : filters) {
    results.push_back(std::async(std::launch::async, [&] {
      Pipeline pipeline(kFeed + (" ! " + describe(settings) + " ! " + keeper()), hardware());
      pipeline.run(clip);
      return pipeline.take_pictures(info);
    }));
  }
  for (const std::future<Clip>& result : results) result.wait();
  for (std::size_t index = 0; index < filters.size(); ++index) {
    EXPECT_TRUE(is_same(results[index].get(), checked_cpu_result({filters[index]}, clip)));
  }
}

INSTANTIATE_TEST_SUITE_P(, Application, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
