// SPDX-License-Identifier: LGPL-2.1-or-later
// The plugin reads and writes each format as GStreamer's own unpacking functions read it.
#include <cstdint>
#include <stdexcept>

#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/unpacked_channel.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

/// A frame as videoconvert sees it: four samples at every pixel.
class Unpacked {
 public:
  Unpacked(const Buffer& buffer, const VideoInfo& info) : info_(info) {
    GstVideoInfo video;
    GstVideoFrame frame;
    if (gst_video_info_from_caps(&video, parse_caps(caps_text(info)).get()) == FALSE ||
        gst_video_frame_map(&frame, &video, buffer.get(), GST_MAP_READ) == FALSE) {
      throw std::runtime_error("GStreamer cannot map " + describe(info));
    }
    for (int y = 0; y < info.height; ++y) {
      lines_.push_back(info.format->depth > 8 ? unpack_line<std::uint16_t>(frame, y)
                                              : unpack_line<std::uint8_t>(frame, y));
    }
    gst_video_frame_unmap(&frame);
  }

  int at_pixel(Component component, int x, int y) const {
    return lines_.at(y).at(4 * x + unpacked_channel(component));
  }

  Picture picture() const {
    return make_picture(info_, [&](Component component, int x, int y) {
      const int step = info_.format->step_y(component);
      const int line = info_.scan == Scan::interlaced ? y / 2 * 2 * step + y % 2 : y * step;
      return at_pixel(component, x * info_.format->step_x(component), line);
    });
  }

 private:
  template <typename Sample>
  std::vector<int> unpack_line(GstVideoFrame& frame, int y) const {
    const auto flags = static_cast<GstVideoPackFlags>(
        info_.scan == Scan::interlaced ? GST_VIDEO_PACK_FLAG_INTERLACED : GST_VIDEO_PACK_FLAG_NONE);
    std::vector<Sample> samples(4 * info_.width);
    const GstVideoFormatInfo* format = frame.info.finfo;
    format->unpack_func(format, flags, samples.data(), frame.data, frame.info.stride, 0, y,
                        info_.width);
    std::vector<int> values(samples.begin(), samples.end());
    for (int& value : values) value >>= 8 * sizeof(Sample) - info_.format->depth;
    return values;
  }

  VideoInfo info_;
  std::vector<std::vector<int>> lines_;
};

using GStreamersUnpacking = ElementTest;

// A median alone would not notice components that are mistaken for each other.
TEST_P(GStreamersUnpacking, SeesTheDefinedResultInEveryFormat) {
  for (const Settings& settings :
       Chain{MedianSettings{}, GraySettings{},
             SobelSettings{.drawing = {.scale = 0.25, .colormap = Colormap::brewer}}}) {
    Harness harness(describe(settings), hardware());
    for (const VideoFormat& format : all_formats()) {
      if (format.is_gray() && std::holds_alternative<SobelSettings>(settings)) continue;
      for (const VideoInfo& info :
           {VideoInfo(format.name, 11, 7),
            VideoInfo(format.name, 10, 8, Range::usual, Scan::interlaced)}) {
        const Buffer input = buffer_of(noise(info));
        harness.set_input(info);
        EXPECT_TRUE(is_filtered(Unpacked(harness.process(share(input)), info).picture(), settings,
                                Unpacked(input, info).picture()));
      }
    }
  }
}

TEST_P(GStreamersUnpacking, FindsChromaForTheLastLineOfAFieldOfOddHeight) {
  Harness harness("cumedian", hardware());
  for (const char* format : {"I420", "YV12", "NV12", "NV21", "A420", "I420_10LE", "I420_12LE"}) {
    const VideoInfo info(format, 9, 10, Range::usual, Scan::interlaced);
    const Unpacked output(harness.process(noise(info)), info);
    for (const Component chroma : {Component::cb, Component::cr}) {
      for (int x = 0; x < info.width; ++x) {
        EXPECT_EQ(output.at_pixel(chroma, x, 9), output.at_pixel(chroma, x, 7)) << format;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, GStreamersUnpacking, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
