// SPDX-License-Identifier: LGPL-2.1-or-later
// Frames may lie in their buffers in any way that a GstVideoMeta can describe.
#include <functional>
#include <utility>

#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/pipeline.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

/// With a memory of its own from each cut to the next.
Buffer buffer_in_pieces(const Picture& picture, const FrameLayout& layout,
                        std::vector<std::size_t> cuts) {
  const Bytes bytes = pack(picture, layout);
  cuts.push_back(bytes.size());
  Buffer buffer(gst_buffer_new());
  std::size_t start = 0;
  for (const std::size_t end : cuts) {
    const Buffer piece = buffer_of(std::span(bytes).subspan(start, end - start));
    gst_buffer_append_memory(buffer.get(), gst_buffer_get_memory(piece.get(), 0));
    start = end;
  }
  add_video_meta(buffer.get(), picture.info, layout);
  return buffer;
}

class Layouts : public ElementTest {
 protected:
  /// The output must be in the default layout, and show none of the input's padding.
  static void expect_filtered(Buffer input, const Picture& picture) {
    SCOPED_TRACE(describe(layout_of(input.get(), picture.info)));
    Pipeline pipeline(kFeed + (" ! cumedian ! " + keeper()), hardware());
    std::vector<Buffer> frames;
    frames.push_back(std::move(input));
    feed(pipeline.element("feed"), picture.info, std::move(frames));
    pipeline.run();
    const Buffer output = pipeline.take_buffer();
    ASSERT_TRUE(output);
    EXPECT_TRUE(is_filtered(picture_of(output, picture.info), MedianSettings{}, picture));
    EXPECT_EQ(first_stray_byte(Mapping(output.get(), GST_MAP_READ).bytes(), picture.info,
                               default_layout(picture.info), 0),
              std::nullopt);
  }

  static void expect_spacing_works(Spacing spacing) {
    for (const char* format : {"I420", "NV12", "RGB", "BGRx", "GRAY16_LE", "P010_10LE", "YUY2",
                               "A420", "GRAY16_BE", "ARGB64"}) {
      const Picture picture = noise(VideoInfo(format, 37, 23));
      expect_filtered(buffer_of(picture, make_layout(picture.info, spacing)), picture);
    }
  }

  /// Whether the settings filter or pass frames on, the element must name the fault once.
  static void expect_refused(const VideoInfo& info, const Buffer& input, const std::string& words) {
    for (const char* description : {"cumedian", "cumedian radius=0"}) {
      Harness harness(description, hardware());
      harness.set_input(info);
      EXPECT_EQ(harness.push(share(input)), GST_FLOW_ERROR);
      const std::vector<Complaint> errors = harness.take_errors();
      ASSERT_EQ(errors.size(), 1U);
      EXPECT_EQ(errors[0].domain, GST_STREAM_ERROR);
      EXPECT_TRUE(errors[0].mentions(words)) << errors[0].text;
    }
  }

  static void expect_meta_refused(const std::function<void(GstVideoMeta&)>& spoil,
                                  const std::string& words) {
    const VideoInfo info("I420", 32, 16);
    const Buffer input = buffer_of(noise(info), default_layout(info));
    spoil(*gst_buffer_get_video_meta(input.get()));
    expect_refused(info, input, words);
  }
};

TEST_P(Layouts, TheStrideNeedNotBeTheWidth) {
  for (const char* format : {"I420", "NV12"}) {
    const Picture picture = noise(VideoInfo(format, 853, 49));
    for (const auto& [alignment, stride] : {std::pair{1, 853}, std::pair{1024, 1024}}) {
      const FrameLayout layout = make_layout(picture.info, {.alignment = alignment});
      ASSERT_EQ(layout.planes[0].stride, stride);
      expect_filtered(buffer_of(picture, layout), picture);
    }
  }
}

TEST_P(Layouts, OddSizesKeepTheirLastChromaRowAndColumn) {
  for (const VideoInfo& info :
       {VideoInfo("I420", 853, 481), {"NV12", 853, 481}, {"I420", 404, 720}, {"NV12", 404, 720}}) {
    const Picture picture = noise(info);
    expect_filtered(buffer_of(picture), picture);
  }
}

TEST_P(Layouts, StridesMayBeNegative) {
  expect_spacing_works({.alignment = 4, .bottom_up = true});
}

TEST_P(Layouts, OffsetsAndStridesMayBeOdd) {
  expect_spacing_works({.alignment = 2, .slack = 3});
}

TEST_P(Layouts, PlanesMayComeInAnyOrder) {
  const Picture picture = noise(VideoInfo("Y444", 37, 23));
  FrameLayout layout = default_layout(picture.info);
  std::swap(layout.planes[0], layout.planes[2]);
  expect_filtered(buffer_of(picture, layout), picture);
}

TEST_P(Layouts, PlanesMayLieInSeparateMemories) {
  for (const char* format : {"I420", "NV12"}) {
    const Picture picture = noise(VideoInfo(format, 853, 17));
    for (const int alignment : {1, 1024}) {
      const FrameLayout layout = make_layout(picture.info, {.alignment = alignment});
      std::vector<std::size_t> cuts;
      for (const PlanePlace& plane : std::span(layout.planes).subspan(1))
        cuts.push_back(plane.offset);
      expect_filtered(buffer_in_pieces(picture, layout, cuts), picture);
    }
  }
}

TEST_P(Layouts, APlaneMayBeSplitAcrossMemories) {
  const Picture picture = noise(VideoInfo("NV12", 37, 23));
  for (const bool bottom_up : {false, true}) {
    const FrameLayout layout = make_layout(picture.info, {.alignment = 8, .bottom_up = bottom_up});
    expect_filtered(buffer_in_pieces(picture, layout, {101, layout.size - 50}), picture);
  }
}

TEST_P(Layouts, TheLayoutMayChangeWithEveryFrame) {
  const VideoInfo info("I420", 37, 23);
  Harness harness("cumedian", hardware());
  harness.set_input(info);
  int slack = 0;
  for (const Picture& picture : noise_clip(info, 4)) {
    const FrameLayout layout = make_layout(info, {.slack = slack += 5});
    const Buffer output = harness.process(buffer_of(picture, layout));
    EXPECT_TRUE(is_filtered(picture_of(output, info), MedianSettings{}, picture));
  }
}

TEST_P(Layouts, AShortBufferIsAnError) {
  const VideoInfo info("I420", 32, 16);
  const FrameLayout layout = default_layout(info);
  const Buffer input = buffer_of(Bytes(layout.size - 1));
  expect_refused(info, input, "too short");
  add_video_meta(input.get(), info, layout);
  expect_refused(info, input, "too short");
  expect_refused(info, Buffer(gst_buffer_new()), "too short");
}

TEST_P(Layouts, AMetaThatContradictsTheCapsIsAnError) {
  expect_meta_refused([](GstVideoMeta& meta) { meta.format = GST_VIDEO_FORMAT_YV12; }, "YV12");
  expect_meta_refused([](GstVideoMeta& meta) { meta.width = 31; }, "31x16");
  expect_meta_refused([](GstVideoMeta& meta) { meta.height = 15; }, "32x15");
  expect_meta_refused([](GstVideoMeta& meta) { meta.n_planes = 2; }, "2 planes");
}

TEST_P(Layouts, AMetaThatContradictsTheBufferIsAnError) {
  expect_meta_refused([](GstVideoMeta& meta) { meta.stride[0] = 31; }, "stride");
  expect_meta_refused([](GstVideoMeta& meta) { meta.stride[1] = 0; }, "stride");
  expect_meta_refused([](GstVideoMeta& meta) { meta.stride[0] = -32; }, "plane 0");
  expect_meta_refused([](GstVideoMeta& meta) { meta.stride[1] = G_MAXINT; }, "plane 1");
  expect_meta_refused([](GstVideoMeta& meta) { meta.stride[1] = G_MININT; }, "plane 1");
  expect_meta_refused([](GstVideoMeta& meta) { ++meta.offset[2]; }, "plane 2");
  expect_meta_refused([](GstVideoMeta& meta) { meta.offset[2] = G_MAXSIZE; }, "plane 2");
}

INSTANTIATE_TEST_SUITE_P(, Layouts, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
