// SPDX-License-Identifier: LGPL-2.1-or-later
// Real pictures and clips, from the folder that CUFILTERS_TEST_MEDIA names, straight from their
// decoders into the elements.
#include <cstdlib>
#include <filesystem>
#include <set>
#include <tuple>

#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/pipeline.h"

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

/// Counts the frames on either side of a filter. References are slow, so it keeps only the first
/// frame of each size and format, and a few more.
class Tap {
 public:
  explicit Tap(GstElement* filter) {
    watch(filter, "sink", in);
    watch(filter, "src", out);
  }
  Tap(const Tap&) = delete;
  Tap& operator=(const Tap&) = delete;

  struct Side {
    int frames = 0;
    std::string last_info;
    Clip kept;
  };

  Side in;
  Side out;

 private:
  static void watch(GstElement* filter, const char* pad, Side& side) {
    gst_pad_add_probe(Owned<GstPad>(gst_element_get_static_pad(filter, pad)).get(),
                      GST_PAD_PROBE_TYPE_BUFFER, on_frame, &side, nullptr);
  }

  static GstPadProbeReturn on_frame(GstPad* pad, GstPadProbeInfo* probe, gpointer data) {
    constexpr int kInterval = 200;
    Side& side = *static_cast<Side*>(data);
    const Buffer buffer(gst_buffer_ref(gst_pad_probe_info_get_buffer(probe)));
    const VideoInfo info = info_of(pad, buffer.get());
    if (++side.frames % kInterval == 0 || describe(info) != side.last_info) {
      side.kept.push_back(picture_of(buffer, info));
    }
    side.last_info = describe(info);
    return GST_PAD_PROBE_OK;
  }
};

/// Empty if the variable is not set.
fs::path media_folder() {
  const char* name = std::getenv("CUFILTERS_TEST_MEDIA");
  return name != nullptr ? name : "";
}

void start_media_test(Hardware hardware) {
  if (media_folder().empty()) GTEST_SKIP() << "CUFILTERS_TEST_MEDIA names no folder";
  start_test(hardware);
}

std::set<fs::path> media_files() {
  const std::set<fs::path> extensions{".h264", ".ivf", ".jpg", ".mkv", ".mp4", ".png", ".webm"};
  std::set<fs::path> found;
  for (const fs::path& file : fs::recursive_directory_iterator(media_folder())) {
    if (extensions.contains(file.extension())) found.insert(file);
  }
  return found;
}

Picture only_picture_in(const fs::path& file) {
  Pipeline pipeline(decoding(file) + "identity name=tap ! fakesink", Hardware::cpu);
  const Tap tap(pipeline.element("tap"));
  pipeline.run();
  return tap.in.kept.at(0);
}

/// Clips take long, so each filter has a test of its own.
class Media : public testing::TestWithParam<std::tuple<Settings, Hardware>> {
 protected:
  void SetUp() override { start_media_test(std::get<Hardware>(GetParam())); }
};

std::string name_of(const testing::TestParamInfo<Media::ParamType>& test) {
  const auto& [settings, hardware] = test.param;
  return factory_of(settings) + '_' + testing::PrintToString(hardware);
}

TEST_P(Media, EveryFrameComesOutRight) {
  auto [settings, hardware] = GetParam();
  // The reference does not see the frames between those that are kept.
  if (auto* enhance = std::get_if<EnhanceSettings>(&settings)) enhance->stability = 0;

  const std::set<fs::path> files = media_files();
  ASSERT_FALSE(files.empty()) << media_folder() << " holds no pictures or clips";
  for (const fs::path& file : files) {
    SCOPED_TRACE(file);
    Pipeline pipeline(decoding(file) + describe(settings) + " ! fakesink", hardware);
    const Tap tap(pipeline.filter());
    pipeline.run();
    EXPECT_GT(tap.in.frames, 0);
    EXPECT_EQ(tap.out.frames, tap.in.frames);
    EXPECT_TRUE(is_filtered(tap.out.kept, settings, tap.in.kept));
  }
}

INSTANTIATE_TEST_SUITE_P(, Media,
                         testing::Combine(testing::ValuesIn(every_filter()),
                                          testing::ValuesIn(all_hardware())),
                         name_of);

class StoredResults : public ElementTest {
 protected:
  void SetUp() override { start_media_test(hardware()); }
};

// The files are from the tests of the Rust crate imageproc, which rounds its gray and its
// magnitude down.
TEST_P(StoredResults, SobelAgreesWithImageproc) {
  const fs::path stored = media_folder() / "peer/elephant_gradients.png";
  if (!fs::exists(stored)) GTEST_SKIP() << "there is no " << stored;
  const Picture rgb = only_picture_in(media_folder() / "peer/elephant.png");
  const Picture gray = make_picture(
      VideoInfo("GRAY8", rgb.info.width, rgb.info.height), [&](Component, int x, int y) {
        const auto at = [&](Component colour) { return rgb.components.at(colour).at(x, y); };
        using enum Component;
        return (2126 * at(red) + 7152 * at(green) + 722 * at(blue)) / 10000;
      });

  const Plane theirs = only_picture_in(stored).components.at(Component::luma);
  const Expectation expectation{
      {Component::luma, make_grid(theirs.width(), theirs.height(), [&](int x, int y) {
         return Allowed{theirs.at(x, y), theirs.at(x, y) + 1};
       })}};
  EXPECT_TRUE(matches(Harness("cusobel", hardware()).result_of(gray), expectation));
}

INSTANTIATE_TEST_SUITE_P(, StoredResults, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
