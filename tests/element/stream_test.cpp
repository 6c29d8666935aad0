// SPDX-License-Identifier: LGPL-2.1-or-later
// What travels with the frames, and what changes between them.
#include <functional>
#include <tuple>
#include <utility>

#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/reference/regions.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

using Rectangle = std::array<guint, 4>;

void add_crop(const Buffer& buffer, Rectangle rectangle) {
  GstVideoCropMeta& crop = *gst_buffer_add_video_crop_meta(buffer.get());
  std::tie(crop.x, crop.y, crop.width, crop.height) = std::tuple_cat(rectangle);
}

Rectangle crop_of(const Buffer& buffer) {
  const GstVideoCropMeta* crop = gst_buffer_get_video_crop_meta(buffer.get());
  return crop != nullptr ? Rectangle{crop->x, crop->y, crop->width, crop->height} : Rectangle{};
}

class Streaming : public ElementTest {
 public:
  /// Whether cuenhance treats a faint frame as a stream's first, after a strong one and `between`.
  /// That may change the caps, or the buffer.
  bool forgets_after(const std::function<void(Harness&, GstBuffer*)>& between) const {
    const EnhanceSettings revealing{.threshold = 0.5, .softness = 1, .amount = 4};
    const Picture faint = smooth(info, 2, 0.2);
    Harness harness(describe(revealing), hardware());
    harness.process(noise(info));
    Buffer input = buffer_of(faint);
    between(harness, input.get());
    return is_filtered(picture_of(harness.process(std::move(input)), info), revealing, faint);
  }

  const VideoInfo info{"NV12", 37, 23};
};

TEST_P(Streaming, TimestampsAndFlagsAreKept) {
  constexpr guint kFlags = guint{GST_BUFFER_FLAG_DISCONT} | GST_BUFFER_FLAG_MARKER |
                           GST_BUFFER_FLAG_CORRUPTED | GST_VIDEO_BUFFER_FLAG_TFF;
  Harness harness("cumedian ! cublur", hardware());
  harness.set_input(info);
  // A recycled buffer must not keep the flags of its last frame.
  for (const guint flags : {kFlags, 0U, kFlags}) {
    Buffer input = buffer_of(noise(info));
    GST_BUFFER_FLAG_SET(input.get(), flags);
    input->pts = 500 + flags;
    input->dts = 400;
    input->duration = 30;
    input->offset = 7;
    input->offset_end = 8;
    const Buffer output = harness.process(std::move(input));
    EXPECT_EQ(GST_BUFFER_FLAGS(output.get()) & kFlags, flags);
    EXPECT_EQ((std::array{output->pts, output->dts, output->duration, output->offset,
                          output->offset_end}),
              (std::array<guint64, 5>{500 + flags, 400, 30, 7, 8}));
  }
}

TEST_P(Streaming, CapsAreKept) {
  const std::string caps = caps_text(info) + ",pixel-aspect-ratio=4/3,colorimetry=bt2020," +
                           "chroma-site=mpeg2,interlace-mode=interleaved";
  Harness harness("cusobel", hardware());
  harness.set_input_caps(caps);
  harness.process(buffer_of(noise(info)));
  EXPECT_TRUE(gst_caps_is_equal(harness.output_caps().get(), parse_caps(caps).get()));
}

TEST_P(Streaming, ViewsInSeparateMemoriesAreRefused) {
  Harness harness("cumedian", hardware());
  harness.set_input_caps(caps_text(info) + ",multiview-mode=separated,views=2");
  Buffer views(
      gst_buffer_append(buffer_of(noise(info)).release(), buffer_of(noise(info)).release()));
  EXPECT_EQ(harness.push(std::move(views)), GST_FLOW_NOT_NEGOTIATED);
  const std::vector<Complaint> errors = harness.take_errors();
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_TRUE(errors[0].mentions("multiview-mode=separated")) << errors[0].text;
}

TEST_P(Streaming, ViewsInOneFrameAreFilteredWithAWarningIfWoven) {
  const Picture picture = noise(info);
  for (const auto& [mode, warnings] : {std::pair{"side-by-side", 0U}, {"row-interleaved", 1U}}) {
    Harness harness("cumedian", hardware());
    harness.set_input_caps(caps_text(info) + ",multiview-mode=" + mode);
    EXPECT_TRUE(is_filtered(picture_of(harness.process(buffer_of(picture)), info), MedianSettings{},
                            picture));
    EXPECT_EQ(harness.take_warnings().size(), warnings) << mode;
  }
}

TEST_P(Streaming, RegionAndCropMetasAreKeptWithTheirOwnFrame) {
  const Picture picture = noise(info);
  Harness harness("cumedian", hardware());
  harness.set_input(info);
  Buffer input = buffer_of(picture);
  gst_buffer_add_video_region_of_interest_meta(input.get(), "face", 1, 2, 10, 12);
  add_crop(input, {2, 4, 20, 10});

  Buffer output = harness.process(std::move(input));
  EXPECT_TRUE(is_filtered(picture_of(output, info), MedianSettings{}, picture));
  EXPECT_EQ(crop_of(output), (Rectangle{2, 4, 20, 10}));
  const auto* region = gst_buffer_get_video_region_of_interest_meta(output.get());
  ASSERT_NE(region, nullptr);
  EXPECT_STREQ(g_quark_to_string(region->roi_type), "face");
  EXPECT_EQ((Rectangle{region->x, region->y, region->w, region->h}), (Rectangle{1, 2, 10, 12}));

  output.reset();
  output = harness.process(picture);
  EXPECT_EQ(gst_buffer_get_video_region_of_interest_meta(output.get()), nullptr);
  EXPECT_EQ(gst_buffer_get_video_crop_meta(output.get()), nullptr);
}

TEST_P(Streaming, AFrameThatIsStillToBeCroppedIsFilteredWhole) {
  const Picture whole = noise(VideoInfo("NV12", 48, 32));
  const Picture ordinary = noise(info);
  Harness harness("cumedian", hardware());
  harness.set_input(info);
  for (int round = 0; round < 2; ++round) {
    Buffer input = buffer_of(whole, make_layout(whole.info, {.alignment = 64}));
    add_crop(input, {4, 2, 37, 23});
    const Buffer output = harness.process(std::move(input));
    EXPECT_EQ(crop_of(output), (Rectangle{4, 2, 37, 23}));
    const GstVideoMeta* meta = gst_buffer_get_video_meta(output.get());
    ASSERT_NE(meta, nullptr);
    ASSERT_EQ(std::pair(meta->width, meta->height), std::pair(48U, 32U));
    EXPECT_TRUE(is_filtered(picture_of(output, whole.info), MedianSettings{}, whole));

    EXPECT_TRUE(is_filtered(harness.result_of(ordinary), MedianSettings{}, ordinary));
  }
}

TEST_P(Streaming, RegionsCountFromTheCornerOfTheUncroppedFrame) {
  const Picture picture = noise(VideoInfo("NV12", 48, 32));
  Harness harness(R"(cumedian regions="1,1,9,9" roi-labels=face)", hardware());
  harness.set_input(info);
  Buffer input = buffer_of(picture, default_layout(picture.info));
  add_crop(input, {10, 8, 37, 23});
  gst_buffer_add_video_region_of_interest_meta(input.get(), "face", 38, 24, 9, 7);
  const Picture filtered = checked_cpu_result({MedianSettings{}}, {picture}).front();
  EXPECT_TRUE(is_same(picture_of(harness.process(std::move(input)), picture.info),
                      confined(filtered, picture, {{1, 1, 9, 9}, {38, 24, 9, 7}})));
}

TEST_P(Streaming, VideoMetaIsAnnouncedButCropMetaIsNot) {
  for (const char* description : {"cumedian", "cumedian radius=0"}) {
    Harness harness(description, hardware());
    harness.accept_video_meta();
    gst_harness_add_propose_allocation_meta(harness.get(), GST_VIDEO_CROP_META_API_TYPE, nullptr);
    harness.set_input(info);
    const Owned<GstQuery> query = harness.propose_allocation();
    EXPECT_TRUE(gst_query_find_allocation_meta(query.get(), GST_VIDEO_META_API_TYPE, nullptr));
    EXPECT_FALSE(
        gst_query_find_allocation_meta(query.get(), GST_VIDEO_CROP_META_API_TYPE, nullptr));
  }
}

TEST_P(Streaming, SettingsThatChangeNothingPassTheSameBuffer) {
  for (const char* description :
       {"cumedian radius=0", "cuboxblur radius=0", "cublur sigma=0", "cusharpen sigma=0",
        "cusharpen amount=0", "cuconvolve", "cuconvolve kernel=1"}) {
    Harness harness(description, hardware());
    harness.set_input(info);
    const Buffer input = buffer_of(noise(info));
    EXPECT_EQ(harness.process(share(input)), input) << description;
  }
}

TEST_P(Streaming, AFramePassesInItsOwnLayoutOnlyIfDownstreamCanReadThat) {
  const Picture picture = noise(info);
  const Buffer input = buffer_of(picture, make_layout(info, {.alignment = 64}));

  Harness with_meta("cublur sigma=0", hardware());
  with_meta.accept_video_meta();
  with_meta.set_input(info);
  EXPECT_EQ(with_meta.process(share(input)), input);

  Harness without_meta("cublur sigma=0", hardware());
  without_meta.set_input(info);
  const Buffer output = without_meta.process(share(input));
  EXPECT_EQ(describe(layout_of(output.get(), info)), describe(default_layout(info)));
  EXPECT_TRUE(is_same(picture_of(output, info), picture));
}

TEST_P(Streaming, CapsMayChangeWhileFramesAreUnderWay) {
  const Clip clip{noise(info), noise(VideoInfo("NV12", 200, 120)), noise(VideoInfo("RGBA", 5, 3)),
                  noise(VideoInfo("GRAY16_LE", 64, 48)), noise(info, 2)};
  const Chain chain{MedianSettings{}, BoxBlurSettings{}};
  Harness harness(describe(chain, " ! queue ! "), hardware());
  std::vector<Buffer> outputs;
  for (const Picture& picture : clip) outputs.push_back(harness.process(picture));

  Clip results;
  for (const Picture& picture : clip) {
    results.push_back(picture_of(outputs.at(results.size()), picture.info));
  }
  EXPECT_TRUE(is_same(results, checked_cpu_result(chain, clip)));
}

TEST_P(Streaming, EnhanceRemembersTheFrameBefore) {
  EXPECT_FALSE(forgets_after([](Harness&, GstBuffer*) {}));
  EXPECT_FALSE(forgets_after([](Harness& harness, GstBuffer*) { harness.set("denoise", "1"); }));
  EXPECT_FALSE(forgets_after([](Harness& harness, GstBuffer*) {
    gst_harness_push_upstream_event(harness.get(), gst_event_new_reconfigure());
  }));
}

TEST_P(Streaming, EnhanceForgetsAtAFlush) {
  EXPECT_TRUE(forgets_after([](Harness& harness, GstBuffer*) {
    harness.send(gst_event_new_flush_start());
    harness.send(gst_event_new_flush_stop(TRUE));
    harness.send_segment();
  }));
}

TEST_P(Streaming, EnhanceForgetsAtADiscontinuity) {
  EXPECT_TRUE(forgets_after(
      [](Harness&, GstBuffer* input) { GST_BUFFER_FLAG_SET(input, GST_BUFFER_FLAG_DISCONT); }));
}

TEST_P(Streaming, EnhanceForgetsAtNewCaps) {
  EXPECT_TRUE(forgets_after([&](Harness& harness, GstBuffer*) {
    harness.set_input_caps(caps_text(info) + ",pixel-aspect-ratio=2/1");
  }));
}

INSTANTIATE_TEST_SUITE_P(, Streaming, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
