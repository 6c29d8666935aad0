// SPDX-License-Identifier: LGPL-2.1-or-later
// cugray's change of format.
#include <utility>

#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/offered_pool.h"
#include "tests/element/support/pipeline.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

constexpr GrayConversion kToGray8{"GRAY8"};
constexpr GrayConversion kToGray16{"GRAY16_LE"};

/// Empty if the caps lack the field.
std::string output_field(const Harness& harness, const char* name) {
  const Owned<GstCaps> caps = harness.output_caps();
  const char* value = gst_structure_get_string(gst_caps_get_structure(caps.get(), 0), name);
  return value != nullptr ? value : "";
}

GstVideoColorimetry output_colorimetry(const Harness& harness) {
  GstVideoInfo video;
  EXPECT_TRUE(gst_video_info_from_caps(&video, harness.output_caps().get()));
  return video.colorimetry;
}

testing::AssertionResult is_converted(const Buffer& output, GrayConversion conversion,
                                      const Picture& input) {
  return is_filtered(picture_of(output, output_of(conversion, input.info)), conversion, input);
}

/// The name of a meta that holds only while the colours stay as they are.
const char* colour_meta() {
  static const char* const name = [] {
    std::array<const gchar*, 2> tags{GST_META_TAG_VIDEO_COLORSPACE_STR, nullptr};
    gst_meta_register_custom("CuFiltersTestColourMeta", tags.data(), nullptr, nullptr, nullptr);
    return "CuFiltersTestColourMeta";
  }();
  return name;
}

class GrayFormat : public ElementTest {
 public:
  const VideoInfo info{"NV12", 37, 23};
  const Picture picture = noise(info);
};

TEST_P(GrayFormat, StaysWhereDownstreamTakesTheInputs) {
  for (const char* downstream : {"identity", "videoconvert", "cublur sigma=0",
                                 "capsfilter caps=\"video/x-raw,format={GRAY8,NV12}\""}) {
    Harness harness(std::string("cugray ! ") + downstream, hardware());
    EXPECT_TRUE(is_filtered(harness.result_of(picture), GraySettings{}, picture)) << downstream;
    EXPECT_TRUE(gst_caps_is_equal(harness.output_caps().get(), parse_caps(caps_text(info)).get()));
  }
}

TEST_P(GrayFormat, StaysWhereDownstreamOnlyAddsAField) {
  Harness harness("cugray", hardware());
  harness.require_output_caps("video/x-raw,format=NV12,colorimetry=bt709");
  EXPECT_TRUE(is_filtered(harness.result_of(picture), GraySettings{}, picture));
}

TEST_P(GrayFormat, IsMadeFromEveryFormatInEitherRange) {
  for (const GrayConversion conversion : {kToGray8, kToGray16}) {
    Harness harness(describe(conversion), hardware());
    for (const VideoFormat& format : all_formats()) {
      for (const Range range : {Range::limited, Range::full}) {
        // That frame is what downstream asks for already.
        if (format.name == conversion.format && range == Range::limited) continue;
        const Picture input = noise(VideoInfo(format.name, 21, 9, range));
        EXPECT_TRUE(is_converted(harness.process(input), conversion, input));
      }
    }
  }
}

TEST_P(GrayFormat, IsGivenToARequestFromBeyondAnotherFilter) {
  Harness harness("cugray ! cublur sigma=0", hardware());
  harness.require_output_caps("video/x-raw,format=GRAY16_LE");
  EXPECT_TRUE(is_converted(harness.process(picture), kToGray16, picture));
}

TEST_P(GrayFormat, KeepsTheDepthWhereDownstreamTakesBoth) {
  Harness harness("cugray", hardware());
  harness.require_output_caps("video/x-raw,format={GRAY16_LE,GRAY8}");
  harness.process(picture);
  EXPECT_EQ(output_field(harness, "format"), "GRAY8");
  harness.process(noise(VideoInfo("P010_10LE", 8, 8)));
  EXPECT_EQ(output_field(harness, "format"), "GRAY16_LE");
}

TEST_P(GrayFormat, IsTheOnlyChangeOnOffer) {
  for (const auto& [element, format] :
       {std::pair{"cugray", "RGB"}, {"cugray", "GRAY16_BE"}, {"cumedian", "GRAY8"}}) {
    Harness harness(element, hardware());
    harness.require_output_caps(std::string("video/x-raw,format=") + format);
    harness.set_input(info);
    EXPECT_EQ(harness.push(buffer_of(picture)), GST_FLOW_NOT_NEGOTIATED) << format;
    harness.take_warnings();
  }
}

TEST_P(GrayFormat, HasCapsInFullRangeWithoutAChromaSite) {
  Harness harness(describe(kToGray8), hardware());
  harness.set_input_caps(caps_text(info) +
                         ",colorimetry=bt2100-pq,chroma-site=mpeg2,pixel-aspect-ratio=4/3");
  harness.process(buffer_of(picture));
  EXPECT_EQ(output_colorimetry(harness).range, GST_VIDEO_COLOR_RANGE_0_255);
  EXPECT_EQ(output_colorimetry(harness).transfer, GST_VIDEO_TRANSFER_SMPTE2084);
  EXPECT_EQ(output_field(harness, "chroma-site"), "");
  EXPECT_TRUE(gst_caps_is_subset(harness.output_caps().get(),
                                 parse_caps("video/x-raw,pixel-aspect-ratio=4/3").get()));

  harness.process(noise(VideoInfo("RGB", 8, 8)));
  EXPECT_EQ(output_colorimetry(harness).transfer, GST_VIDEO_TRANSFER_SRGB);
}

TEST_P(GrayFormat, HasALimitedRangeIfDownstreamInsists) {
  Harness harness("cugray", hardware());
  harness.require_output_caps("video/x-raw,format=GRAY8,colorimetry=bt709");
  const VideoInfo gray("GRAY8", info.width, info.height, Range::limited);
  EXPECT_TRUE(is_same(picture_of(harness.process(picture), gray),
                      {gray, {{Component::luma, picture.components.at(Component::luma)}}}));
}

TEST_P(GrayFormat, VoidsOnlyTheMetasAboutColour) {
  for (const auto& [description, kept] :
       {std::pair{describe(GraySettings{}), true}, {describe(kToGray8), false}}) {
    Harness harness(description, hardware());
    harness.set_input(info);
    Buffer input = buffer_of(picture);
    gst_buffer_add_custom_meta(input.get(), colour_meta());
    gst_buffer_add_video_region_of_interest_meta(input.get(), "face", 1, 2, 10, 12);
    const Buffer output = harness.process(std::move(input));
    EXPECT_EQ(gst_buffer_get_custom_meta(output.get(), colour_meta()) != nullptr, kept);
    EXPECT_NE(gst_buffer_get_video_region_of_interest_meta(output.get()), nullptr);
  }
}

TEST_P(GrayFormat, PassesThroughIfItIsTheInputs) {
  for (const GrayConversion conversion : {kToGray8, kToGray16}) {
    const VideoInfo gray = output_of(conversion, info);
    const Buffer input = buffer_of(noise(gray));
    for (const std::string& description : {describe(GraySettings{}), describe(conversion)}) {
      Harness harness(description, hardware());
      harness.set_input(gray);
      EXPECT_EQ(harness.process(share(input)), input) << description;
    }
  }
}

TEST_P(GrayFormat, FollowsDownstreamWhilePlaying) {
  Harness harness("cugray", hardware());
  for (const GrayConversion conversion : {kToGray8, kToGray16}) {
    harness.require_output_caps("video/x-raw,format=" + std::string(conversion.format));
    EXPECT_TRUE(is_converted(harness.process(picture), conversion, picture));
    harness.require_output_caps(kSystemCaps);
    EXPECT_TRUE(is_filtered(harness.result_of(picture), GraySettings{}, picture));
  }
}

TEST_P(GrayFormat, CoversAFrameThatIsStillToBeCropped) {
  const Picture whole = noise(VideoInfo("NV12", 48, 32));
  Harness harness(describe(kToGray16), hardware());
  harness.set_input(info);
  Buffer input = buffer_of(whole, make_layout(whole.info, {.alignment = 64}));
  gst_buffer_add_video_crop_meta(input.get());
  const Buffer output = harness.process(std::move(input));
  EXPECT_NE(gst_buffer_get_video_crop_meta(output.get()), nullptr);
  EXPECT_TRUE(is_converted(output, kToGray16, whole));
  EXPECT_TRUE(is_converted(harness.process(picture), kToGray16, picture));
}

TEST_P(GrayFormat, LeavesTheOfferedPoolInTheInputsFormat) {
  Harness harness(describe(kToGray8), hardware());
  harness.set_input(info);
  OfferedPool pool(harness);
  EXPECT_TRUE(is_converted(harness.process(pool.buffer_of(picture)), kToGray8, picture));
}

INSTANTIATE_TEST_SUITE_P(, GrayFormat, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

class GrayOnTheGpu : public GrayFormat {
 public:
  /// `link` lies between the median and cugray.
  static void expect_one_round_trip(const std::string& link) {
    const VideoInfo even("NV12", 38, 24);
    const Clip clip = noise_clip(even, 12);
    Pipeline pipeline(kFeed + (" ! cumedian" + link) +
                          "cugray ! video/x-raw,format=GRAY16_LE ! cublur ! " + keeper(),
                      hardware());
    pipeline.run(clip);
    EXPECT_TRUE(is_same(pipeline.take_pictures(output_of(kToGray16, even)),
                        checked_cpu_result({MedianSettings{}, kToGray16, BlurSettings{}}, clip)));
    EXPECT_EQ(pipeline.total_stats().uploads, clip.size());
    EXPECT_EQ(pipeline.total_stats().downloads, clip.size());
  }
};

TEST_P(GrayOnTheGpu, StaysThere) {
  expect_one_round_trip(" ! ");
}

TEST_P(GrayOnTheGpu, StaysThereWhenMadeFromDeviceMemory) {
  expect_one_round_trip(std::string(" ! ") + kCudaCaps + " ! ");
}

TEST_P(GrayOnTheGpu, IsNotChosenOverDeviceMemoryInTheInputsFormat) {
  Harness harness("cugray", hardware());
  harness.require_output_caps(std::string("video/x-raw,format=GRAY8; ") + kCudaCaps);
  harness.process(noise(VideoInfo("NV12", 38, 24)));
  EXPECT_EQ(output_field(harness, "format"), "NV12");
}

INSTANTIATE_TEST_SUITE_P(, GrayOnTheGpu, testing::ValuesIn(gpu_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
