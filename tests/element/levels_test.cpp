// SPDX-License-Identifier: LGPL-2.1-or-later
// culevels' change of format, and its regions.
#include "tests/reference/levels.h"

#include <any>
#include <string>
#include <utility>

#include "tests/element/support/pipeline.h"
#include "tests/element/support/region_test.h"
#include "tests/support/histograms.h"

namespace cufilters::test {
namespace {

constexpr LevelsSettings kInInferno{.colormap = Colormap::inferno};

class LevelsFormat : public ElementTest {
 public:
  /// For a stream's first frame, or where each is alike.
  static testing::AssertionResult converts(Harness& harness, const LevelsConversion& settings,
                                           const Picture& input) {
    const VideoInfo output = output_of(settings, input.info);
    const Buffer frame = harness.process(input);
    const GstVideoInfo video = output_video(harness);
    if (GST_VIDEO_INFO_NAME(&video) != output.format->name) {
      return testing::AssertionFailure() << "the output is " << GST_VIDEO_INFO_NAME(&video);
    }
    return is_filtered(picture_of(frame, output), settings, input);
  }

  static GstVideoInfo output_video(const Harness& harness) {
    GstVideoInfo video;
    EXPECT_TRUE(gst_video_info_from_caps(&video, harness.output_caps().get()));
    return video;
  }

  const VideoInfo info{"GRAY16_LE", 37, 23};
  const Picture picture = thermal_noise(info);
};

TEST_P(LevelsFormat, IsMadeFromEachGray) {
  for (const char* to : {"NV12", "I420", "RGBA", "GRAY8"}) {
    const bool has_colour = !format_named(to).is_gray();
    for (const Colormap colormap : {Colormap::gray, Colormap::inferno}) {
      if (colormap != Colormap::gray && !has_colour) continue;
      const LevelsConversion settings{{.colormap = colormap}, to};
      Harness harness(describe(settings), hardware());
      for (const VideoInfo& input : {VideoInfo("GRAY8", 37, 23),
                                     {"GRAY16_LE", 1, 1},
                                     {"GRAY16_LE", 37, 23, Range::limited},
                                     {"GRAY16_BE", 21, 10, Range::usual, Scan::interlaced}}) {
        EXPECT_TRUE(converts(harness, settings, smooth(input)));
      }
    }
  }
}

TEST_P(LevelsFormat, HasTheUsualColorimetryForItsSize) {
  struct Case {
    const char* format;
    int height;
    GstVideoColorRange range;
    GstVideoColorMatrix matrix;
  };
  for (const Case& usual :
       {Case{"NV12", 576, GST_VIDEO_COLOR_RANGE_16_235, GST_VIDEO_COLOR_MATRIX_BT601},
        {"I420", 578, GST_VIDEO_COLOR_RANGE_16_235, GST_VIDEO_COLOR_MATRIX_BT709},
        {"RGBA", 578, GST_VIDEO_COLOR_RANGE_0_255, GST_VIDEO_COLOR_MATRIX_RGB}}) {
    const LevelsConversion settings{kInInferno, usual.format};
    Harness harness(describe(settings), hardware());
    EXPECT_TRUE(converts(harness, settings, thermal_noise({"GRAY16_LE", 6, usual.height})));
    EXPECT_EQ(output_video(harness).colorimetry.range, usual.range) << usual.format;
    EXPECT_EQ(output_video(harness).colorimetry.matrix, usual.matrix) << usual.format;
  }
}

TEST_P(LevelsFormat, FollowsAColorimetryThatDownstreamInsistsOn) {
  Harness harness(describe(kInInferno), hardware());
  harness.require_output_caps("video/x-raw,format=NV12,colorimetry=bt709");
  const VideoInfo output("NV12", 37, 23, Range::limited, Scan::progressive, YuvMatrix::bt709);
  std::any history;
  EXPECT_TRUE(matches(picture_of(harness.process(picture), output),
                      stretched_picture(kInInferno, picture, output, nullptr, history)));
}

TEST_P(LevelsFormat, IsTheFirstOfItsOwnListThatDownstreamTakes) {
  for (const auto& [taken, chosen] : {std::pair{"{GRAY8,RGBA,I420,NV12}", "NV12"},
                                      {"{GRAY8,RGBA,YUY2,I420}", "I420"},
                                      {"{GRAY8,RGBA}", "RGBA"}}) {
    Harness harness("culevels", hardware());
    harness.require_output_caps(std::string("video/x-raw,format=") + taken);
    EXPECT_TRUE(converts(harness, {{}, chosen}, picture)) << taken;
  }
}

TEST_P(LevelsFormat, StaysWhereDownstreamTakesTheInputs) {
  for (const char* downstream : {"identity", "videoconvert", "cublur sigma=0",
                                 "capsfilter caps=\"video/x-raw,format={NV12,GRAY16_LE}\""}) {
    Harness harness(std::string("culevels ! ") + downstream, hardware());
    EXPECT_TRUE(converts(harness, {}, picture)) << downstream;
    EXPECT_TRUE(gst_caps_is_equal(harness.output_caps().get(), parse_caps(caps_text(info)).get()));
  }
}

TEST_P(LevelsFormat, IsNotMadeFromColourNorInOtherFormats) {
  for (const auto& [from, to] : {std::pair{"NV12", "I420"},
                                 {"RGBA", "NV12"},
                                 {"P010_10LE", "GRAY8"},
                                 {"GRAY16_LE", "YUY2"},
                                 {"GRAY8", "GRAY16_LE"}}) {
    Harness harness("culevels", hardware());
    harness.require_output_caps(std::string("video/x-raw,format=") + to);
    const Picture input = noise({from, 38, 24});
    harness.set_input(input.info);
    EXPECT_EQ(harness.push(buffer_of(input)), GST_FLOW_NOT_NEGOTIATED) << from << " to " << to;
    harness.take_warnings();
  }
}

TEST_P(LevelsFormat, FollowsDownstreamWhilePlaying) {
  Harness harness("culevels", hardware());
  for (const char* format : {"NV12", "GRAY8", "RGBA"}) {
    harness.require_output_caps(std::string("video/x-raw,format=") + format);
    EXPECT_TRUE(converts(harness, {{}, format}, picture));
    harness.require_output_caps(kSystemCaps);
    EXPECT_TRUE(converts(harness, {}, picture));
  }
}

TEST_P(LevelsFormat, WarnsOnceOfAColourMapOnGrayThatStaysGray) {
  for (const LevelsConversion& settings : {LevelsConversion{kInInferno}, {kInInferno, "GRAY8"}}) {
    Harness harness(describe(settings), hardware());
    for (int frame = 0; frame < 3; ++frame) EXPECT_TRUE(converts(harness, settings, picture));
    expect_one_warning(harness, {"colormap"});
  }
}

TEST_P(LevelsFormat, TakesANewColourMapWhilePlayingAndKeepsItsRange) {
  LevelsConversion settings{{}, "NV12"};
  Harness harness(describe(settings), hardware());
  Reference reference;
  double contrast = 1;
  for (const auto& [name, colormap] : {std::pair{"gray", Colormap::gray},
                                       {"inferno", Colormap::inferno},
                                       {"brewer", Colormap::brewer},
                                       {"gray", Colormap::gray}}) {
    harness.set("colormap", name);
    settings.colormap = colormap;
    const Picture input = smooth(info, 1, contrast *= 0.7);
    EXPECT_TRUE(matches(picture_of(harness.process(input), output_of(settings, info)),
                        reference.next(settings, input)))
        << name;
  }
}

TEST_P(LevelsFormat, IsMadeOfAFrameWithoutABoxToo) {
  const Area box{5, 3, 21, 14};
  for (const LevelsConversion& settings :
       {LevelsConversion{{.stability = 0, .colormap = Colormap::inferno}, "NV12"},
        {{.input_black = 0.3, .input_white = 0.6}, "RGBA"},
        {{}, "GRAY8"},
        {}}) {
    const std::string described = describe(settings);
    Harness harness("culevels roi-labels=person" + described.substr(described.find(' ')),
                    hardware());
    harness.set_input(info);
    const VideoInfo output = output_of(settings, info);
    std::any history;
    unsigned seed = 0;
    for (const bool has_box : {false, true, false, false, true}) {
      ++seed;
      const Picture input = smooth(info, seed, 0.2 * seed);
      const Signal weights =
          has_box ? rectangle_weights(info, box, 0) : Signal(info.width, info.height);
      const Buffer frame = harness.process(with_metas(input, {{has_box ? "person" : "car", box}}));
      EXPECT_TRUE(matches(picture_of(frame, output),
                          blended(stretched_picture(settings, input, output, &weights, history),
                                  unstretched_frame(input, output), output, weights)))
          << described << ", frame " << seed;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, LevelsFormat, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

using LevelsOnTheGpu = LevelsFormat;

TEST_P(LevelsOnTheGpu, AThermalStreamIsColouredInOneRoundTrip) {
  const VideoInfo even("GRAY16_LE", 38, 24);
  const Clip clip = noise_clip(even, 6);
  const LevelsConversion to_nv12{kInInferno, "NV12"};
  const Chain chain{MedianSettings{}, to_nv12, BlurSettings{}};
  Pipeline pipeline(kFeed + (" ! " + describe(chain) + " ! " + keeper()), hardware());
  pipeline.run(clip);
  EXPECT_TRUE(
      is_same(pipeline.take_pictures(output_of(to_nv12, even)), checked_cpu_result(chain, clip)));
  EXPECT_EQ(pipeline.total_stats().uploads, clip.size());
  EXPECT_EQ(pipeline.total_stats().downloads, clip.size());
}

TEST_P(LevelsOnTheGpu, GivesDeviceMemoryToAnEncoder) {
  Harness harness(describe(kInInferno), hardware());
  harness.require_output_caps(std::string(kCudaCaps) + ",format=NV12");
  EXPECT_TRUE(converts(harness, {kInInferno, "NV12"}, thermal_noise({"GRAY16_LE", 38, 24})));
}

INSTANTIATE_TEST_SUITE_P(, LevelsOnTheGpu, testing::ValuesIn(gpu_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
