// SPDX-License-Identifier: LGPL-2.1-or-later
// Pictures and clips, straight from their decoders into the elements.
#include <algorithm>
#include <cstring>
#include <filesystem>
#include <set>
#include <tuple>
#include <utility>

#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/media_folder.h"
#include "tests/element/support/pipeline.h"
#include "tests/element/support/probe.h"

namespace cufilters::test {
namespace {

namespace fs = std::filesystem;

std::string decoding(const fs::path& file) {
  return "filesrc location=\"" + file.string() + "\" ! decodebin ! ";
}

VideoInfo info_of(GstPad* pad, GstBuffer* buffer) {
  GstVideoInfo video;
  gst_video_info_from_caps(&video, Owned<GstCaps>(gst_pad_get_current_caps(pad)).get());
  const bool interlaced = video.interlace_mode == GST_VIDEO_INTERLACE_MODE_INTERLEAVED ||
                          GST_BUFFER_FLAG_IS_SET(buffer, GST_VIDEO_BUFFER_FLAG_INTERLACED);
  return {GST_VIDEO_INFO_NAME(&video), video.width, video.height,
          video.colorimetry.range == GST_VIDEO_COLOR_RANGE_16_235 ? Range::limited : Range::full,
          interlaced ? Scan::interlaced : Scan::progressive};
}

/// Counts the frames that cross a pad. References are slow, so it keeps only the first frame of
/// each size and format, and a few more.
class Tap {
 public:
  Tap(GstElement* element, const char* pad)
      : pad_(gst_element_get_static_pad(element, pad)),
        probe_(element, pad, [this](const Buffer& frame) { note(frame); }) {}

  int frames() const { return frames_; }
  const Clip& kept() const { return kept_; }

 private:
  void note(const Buffer& frame) {
    constexpr int kInterval = 200;
    const VideoInfo info = info_of(pad_.get(), frame.get());
    if (++frames_ % kInterval == 0 || describe(info) != last_info_) {
      // This ends any history, since the definition does not see the frames in between.
      GST_BUFFER_FLAG_SET(frame.get(), GST_BUFFER_FLAG_DISCONT);
      kept_.push_back(picture_of(frame, info));
    }
    last_info_ = describe(info);
  }

  Owned<GstPad> pad_;
  int frames_ = 0;
  std::string last_info_;
  Clip kept_;
  Probe probe_;
};

std::set<fs::path> media_files() {
  const std::set<fs::path> extensions{".h264", ".ivf", ".jpg", ".mkv", ".mp4", ".png", ".webm"};
  std::set<fs::path> found;
  for (const fs::path& folder : {made_media(), given_media()}) {
    if (folder.empty()) continue;
    for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
      if (extensions.contains(file.extension())) found.insert(file);
    }
  }
  return found;
}

Picture only_picture_in(const fs::path& file) {
  Pipeline pipeline(decoding(file) + "identity name=tap ! fakesink", Hardware::cpu);
  Tap tap(pipeline.element("tap"), "sink");
  pipeline.run();
  return tap.kept().at(0);
}

/// Clips take long, so each filter has a test of its own.
class Media : public testing::TestWithParam<std::tuple<Settings, Hardware>> {
 protected:
  void SetUp() override { start_test(std::get<Hardware>(GetParam())); }
};

std::string name_of(const testing::TestParamInfo<Media::ParamType>& test) {
  const auto& [settings, hardware] = test.param;
  return factory_of(settings) + '_' + testing::PrintToString(hardware);
}

TEST_P(Media, EveryFrameComesOutRight) {
  const auto [settings, hardware] = GetParam();
  const std::set<fs::path> files = media_files();
  ASSERT_FALSE(files.empty());
  for (const fs::path& file : files) {
    SCOPED_TRACE(file);
    Pipeline pipeline(decoding(file) + describe(settings) + " ! fakesink", hardware);
    Tap in(pipeline.filter(), "sink");
    Tap out(pipeline.filter(), "src");
    pipeline.run();
    EXPECT_GT(in.frames(), 0);
    EXPECT_EQ(out.frames(), in.frames());
    ASSERT_EQ(out.kept().size(), in.kept().size());
    for (std::size_t kept = 0; kept < in.kept().size(); ++kept) {
      EXPECT_TRUE(is_filtered(out.kept()[kept], settings, in.kept()[kept]));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Media,
                         testing::Combine(testing::ValuesIn(every_filter()),
                                          testing::ValuesIn(all_hardware())),
                         name_of);

/// Whether each sample of an I420 frame is the input's from one step right and one down.
bool is_shifted(const Buffer& output, const Buffer& input, const VideoInfo& info) {
  const Mapping shifted(output.get(), GST_MAP_READ);
  const Mapping source(input.get(), GST_MAP_READ);
  for (int plane = 0; plane < 3; ++plane) {
    const int width = plane == 0 ? info.width : (info.width + 1) / 2;
    const int height = plane == 0 ? info.height : (info.height + 1) / 2;
    const PlanePlace to = layout_of(output.get(), info).planes[plane];
    const PlanePlace from = layout_of(input.get(), info).planes[plane];
    for (int y = 0; y < height; ++y) {
      const std::uint8_t* row = &shifted.bytes()[to.offset + y * to.stride];
      const std::uint8_t* below =
          &source.bytes()[from.offset + std::min(y + 1, height - 1) * from.stride];
      if (std::memcmp(row, below + 1, width - 1) != 0 || row[width - 1] != below[width - 1])
        return false;
    }
  }
  return true;
}

void expect_shifted_at_every_size(const fs::path& file, int frames, Hardware hardware) {
  // The references would take minutes over all frames, but a shift is quick to check.
  Pipeline pipeline(decoding(file) + "video/x-raw,format=I420 ! " +
                        R"(cuconvolve kernel="0 0 0; 0 0 0; 0 0 1" ! fakesink)",
                    hardware);
  Buffer input;
  std::set<int> widths;
  int right_frames = 0;
  const Probe before(pipeline.filter(), "sink", [&](const Buffer& frame) { input = share(frame); });
  const Probe after(pipeline.filter(), "src", [&](const Buffer& output) {
    const Owned<GstPad> pad(gst_element_get_static_pad(pipeline.filter(), "src"));
    const VideoInfo info = info_of(pad.get(), output.get());
    widths.insert(info.width);
    if (is_shifted(output, std::exchange(input, nullptr), info)) ++right_frames;
  });
  pipeline.run();
  EXPECT_EQ(right_frames, frames);
  EXPECT_GT(widths.size(), 1U);
}

class ChangingSize : public ElementTest {};

TEST_P(ChangingSize, EveryFrameIsRight) {
  expect_shifted_at_every_size(made_media() / kClipOfChangingSize, kFramesOfChangingSize,
                               hardware());
  const fs::path given = given_media() / "awkward/resolution_change_500frames-vp9.ivf";
  if (fs::exists(given)) expect_shifted_at_every_size(given, 500, hardware());
}

INSTANTIATE_TEST_SUITE_P(, ChangingSize, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

fs::path imageproc_gradients() {
  return given_media() / "peer/elephant_gradients.png";
}

/// Another project's results cannot be made here, so these tests exist only where they are given.
class StoredResults : public ElementTest {};
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(StoredResults);

// The files are from the tests of the Rust crate imageproc, which rounds its gray and its
// magnitude down.
TEST_P(StoredResults, SobelAgreesWithImageproc) {
  const Picture rgb = only_picture_in(given_media() / "peer/elephant.png");
  const Picture gray = make_picture(
      VideoInfo("GRAY8", rgb.info.width, rgb.info.height), [&](Component, int x, int y) {
        const auto at = [&](Component colour) { return rgb.components.at(colour).at(x, y); };
        using enum Component;
        return (2126 * at(red) + 7152 * at(green) + 722 * at(blue)) / 10000;
      });

  const Plane theirs = only_picture_in(imageproc_gradients()).components.at(Component::luma);
  const Expectation expectation{
      {Component::luma, make_grid(theirs.width(), theirs.height(), [&](int x, int y) {
         return Allowed{theirs.at(x, y), theirs.at(x, y) + 1};
       })}};
  EXPECT_TRUE(matches(Harness("cusobel", hardware()).result_of(gray), expectation));
}

INSTANTIATE_TEST_SUITE_P(, StoredResults,
                         testing::ValuesIn(fs::exists(imageproc_gradients())
                                               ? all_hardware()
                                               : std::vector<Hardware>()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
