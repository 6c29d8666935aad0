// SPDX-License-Identifier: LGPL-2.1-or-later
// Formats that pack samples into words give their planar twins' results. GStreamer's own functions
// pack the input and unpack the output.
#include <cstdint>
#include <stdexcept>

#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/pipeline.h"
#include "tests/element/support/unpacked_channel.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

struct Twins {
  const char* packed;
  const char* planar;
};

constexpr std::array kTwins{Twins{"v210", "I422_10LE"}, Twins{"Y210", "I422_10LE"},
                            Twins{"Y410", "A444_10LE"}, Twins{"RGB10A2_LE", "GBR_10LE"}};
constexpr int kAlphaStep = 1023 / 3;

std::string packed_caps(const VideoInfo& twin, const char* packed) {
  std::string caps = caps_text(twin);
  return caps.replace(caps.find(twin.format->name), twin.format->name.size(), packed);
}

/// A mapped frame, whose lines GStreamer turns into 16-bit AYUV or ARGB and back.
class PackedLines {
 public:
  PackedLines(const Buffer& buffer, const GstVideoInfo& info, GstMapFlags access)
      : line(4 * (info.width + 6)) {
    if (gst_video_frame_map(&frame_, &info, buffer.get(), access) == FALSE) {
      throw std::runtime_error("GStreamer cannot map the packed frame");
    }
  }
  PackedLines(const PackedLines&) = delete;
  PackedLines& operator=(const PackedLines&) = delete;
  ~PackedLines() { gst_video_frame_unmap(&frame_); }

  std::uint16_t& at(Component component, int x) {
    return line.at(4 * x + unpacked_channel(component));
  }
  void pack(int y) {
    const GstVideoFormatInfo* format = frame_.info.finfo;
    format->pack_func(format, GST_VIDEO_PACK_FLAG_NONE, line.data(), 0, frame_.data,
                      frame_.info.stride, GST_VIDEO_CHROMA_SITE_UNKNOWN, y, frame_.info.width);
  }
  void unpack(int y) {
    const GstVideoFormatInfo* format = frame_.info.finfo;
    format->unpack_func(format, GST_VIDEO_PACK_FLAG_NONE, line.data(), frame_.data,
                        frame_.info.stride, 0, y, frame_.info.width);
  }

  std::vector<std::uint16_t> line;

 private:
  GstVideoFrame frame_{};
};

GstVideoInfo packed_info(const VideoInfo& twin, const char* packed) {
  GstVideoInfo info;
  gst_video_info_from_caps(&info, parse_caps(packed_caps(twin, packed)).get());
  return info;
}

Buffer packed_buffer(const Picture& picture, const char* packed) {
  const GstVideoInfo info = packed_info(picture.info, packed);
  Buffer buffer = buffer_of(Bytes(info.size));
  PackedLines lines(
      buffer, info,
      static_cast<GstMapFlags>(GST_MAP_WRITE | unsigned{GST_VIDEO_FRAME_MAP_FLAG_NO_REF}));
  for (int y = 0; y < info.height; ++y) {
    for (const auto& [component, plane] : picture.components) {
      const int step = picture.info.format->step_x(component);
      for (int x = 0; x < info.width; ++x) lines.at(component, x) = plane.at(x / step, y) << 6;
    }
    lines.pack(y);
  }
  return buffer;
}

Picture unpacked_picture(const Buffer& buffer, const VideoInfo& twin, const char* packed) {
  PackedLines lines(buffer, packed_info(twin, packed), GST_MAP_READ);
  return make_picture(twin, [&](Component component, int x, int y) {
    if (x == 0) lines.unpack(y);
    const int value = lines.at(component, x * twin.format->step_x(component));
    return component == Component::alpha ? (value >> 14) * kAlphaStep : value >> 6;
  });
}

Picture with_two_bit_alpha(const Picture& picture) {
  return make_picture(picture.info, [&](Component component, int x, int y) {
    const int value = picture.components.at(component).at(x, y);
    return component == Component::alpha ? (value + kAlphaStep / 2) / kAlphaStep * kAlphaStep
                                         : value;
  });
}

class PackedFormats : public ElementTest {
 public:
  /// Two frames of each size, so that history counts too.
  static void expect_twins_result(const std::string& description, Twins twins,
                                  const std::vector<VideoInfo>& sizes) {
    Harness packed(description, hardware());
    Harness planar(description, Hardware::cpu);
    for (const VideoInfo& info : sizes) {
      packed.set_input_caps(packed_caps(info, twins.packed));
      for (const Picture& noisy : noise_clip(info, 2)) {
        const Picture input = with_two_bit_alpha(noisy);
        const Buffer output = packed.process(packed_buffer(input, twins.packed));
        ASSERT_TRUE(is_same(unpacked_picture(output, info, twins.packed),
                            with_two_bit_alpha(planar.result_of(input))))
            << description << " on " << twins.packed << ", as " << describe(info);
      }
    }
  }
};

TEST_P(PackedFormats, EveryFilterGivesTheTwinsResult) {
  for (const Settings& settings : every_filter()) {
    for (const Twins twins : kTwins) {
      expect_twins_result(
          describe(settings), twins,
          {{twins.planar, 37, 23}, {twins.planar, 22, 10, Range::usual, Scan::interlaced}});
    }
  }
}

TEST_P(PackedFormats, MayHaveAnyWidth) {
  for (const Twins twins : kTwins) {
    std::vector<VideoInfo> sizes;
    for (const int width : {1, 2, 3, 4, 5, 6, 7, 8, 11, 47, 48, 49, 383, 512, 513, 768, 769, 1283})
      sizes.emplace_back(twins.planar, width, 1 + width % 3);
    sizes.emplace_back(twins.planar, 13, 70);
    expect_twins_result("cumedian", twins, sizes);
  }
}

TEST_P(PackedFormats, TakeRegionsAndColours) {
  for (const char* description :
       {"cublur regions=3,5,21,9", "cumedian luma-only=true regions=3,5,21,9 invert-regions=true",
        "cublur regions=3,5,21,9 region-shape=ellipse region-feather=0.2",
        "curedact regions=3,5,21,9 style=fill color=0xFF20C040", "cusobel colormap=brewer"}) {
    for (const Twins twins : kTwins)
      expect_twins_result(description, twins, {{twins.planar, 37, 23}});
  }
  for (const char* description : {"cublur weights=alpha", "cublur region-mask=alpha"})
    expect_twins_result(description, {"Y410", "A444_10LE"}, {{"A444_10LE", 37, 23}});
}

TEST_P(PackedFormats, BecomeGray) {
  const VideoInfo gray("GRAY16_LE", 37, 23);
  for (const Twins twins : kTwins) {
    const Picture input = with_two_bit_alpha(noise({twins.planar, 37, 23}));
    const std::string description = "cugray ! capsfilter caps=video/x-raw,format=GRAY16_LE";
    Harness packed(description, hardware());
    packed.set_input_caps(packed_caps(input.info, twins.packed));
    EXPECT_TRUE(is_same(picture_of(packed.process(packed_buffer(input, twins.packed)), gray),
                        picture_of(Harness(description, Hardware::cpu).process(input), gray)));
  }
}

TEST_P(PackedFormats, ThatAreTooShortAreRefused) {
  Harness harness("cumedian", hardware());
  harness.set_input_caps(packed_caps({"I422_10LE", 50, 4}, "v210"));
  EXPECT_EQ(harness.push(buffer_of(Bytes(900))), GST_FLOW_ERROR);
  EXPECT_TRUE(harness.take_errors().at(0).mentions("50x4 v210 frame needs 1024"));
}

using LaterFormats = ElementTest;

TEST_P(LaterFormats, AreTakenWhereGStreamerHasThem) {
  for (const VideoFormat& format : later_formats()) {
    const std::string name(format.name);
    const bool is_known = gst_video_format_from_string(name.c_str()) != GST_VIDEO_FORMAT_UNKNOWN;
    for (const Settings& settings : every_filter()) {
      Harness harness(describe(settings), hardware());
      const Picture input = noise({format.name, 37, 23});
      ASSERT_EQ(gst_pad_peer_query_accept_caps(harness.get()->srcpad,
                                               parse_caps(caps_text(input.info)).get()) != FALSE,
                is_known);
      if (!is_known) break;
      EXPECT_TRUE(is_filtered(harness.result_of(input), settings, input));
    }
  }
}

TEST_P(LaterFormats, AreNoChoiceForAConverter) {
  for (const std::string format : {"GBRA_10LE", "A422_10LE", "BGR10A2_LE"}) {
    Pipeline pipeline("videotestsrc num-buffers=1 ! video/x-raw,format=" + format +
                          " ! videoconvert ! cumedian name=first ! cublur ! fakesink",
                      hardware());
    pipeline.run();
    const Owned<GstPad> pad(gst_element_get_static_pad(pipeline.element("first"), "sink"));
    const Owned<GstCaps> caps(gst_pad_get_current_caps(pad.get()));
    const Owned<GstCaps> closest =
        parse_caps("video/x-raw,format={RGB10A2_LE,GBR_16LE,A444_10LE,AYUV64,Y410}");
    EXPECT_FALSE(gst_caps_can_intersect(caps.get(), closest.get())) << format;
  }
}

INSTANTIATE_TEST_SUITE_P(, PackedFormats, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, LaterFormats, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
