// SPDX-License-Identifier: LGPL-2.1-or-later
// GStreamer's own CUDAMemory and CUDA context, beside the elements of its nvcodec plugin.
#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/pipeline.h"

namespace cufilters::test {
namespace {

constexpr unsigned kFrames = 10;

const std::string kOnDevice = std::string(" ! ") + kCudaCaps + " ! ";
const std::string kFilters = "cumedian ! cublur";
const std::string kAllOnDevice = "cudaupload" + kOnDevice + kFilters + kOnDevice + "cudadownload";

class Nvcodec : public ElementTest {
 public:
  /// Runs elements that include a median and then a blur, and checks the result and the filters'
  /// own copies.
  static void expect_copies(const std::string& elements, unsigned uploads, unsigned downloads,
                            const VideoInfo& info, Context context = Context::shared) {
    SCOPED_TRACE(describe(info));
    const Clip clip = noise_clip(info, kFrames);
    Pipeline pipeline(kFeed + (" ! " + elements + " ! video/x-raw ! ") + keeper(), hardware(),
                      context);
    pipeline.run(clip);
    EXPECT_TRUE(is_same(pipeline.take_pictures(info),
                        checked_cpu_result({MedianSettings{}, BlurSettings{}}, clip)));
    EXPECT_EQ(pipeline.total_stats().uploads, uploads);
    EXPECT_EQ(pipeline.total_stats().downloads, downloads);
  }

  const VideoInfo info{"NV12", 70, 46};
};

TEST_P(Nvcodec, NothingIsCopiedBetweenUploadAndDownload) {
  for (const VideoFormat& format : all_formats()) {
    if (!fits_cuda_memory(format)) continue;
    expect_copies(kAllOnDevice, 0, 0, VideoInfo(format.name, 70, 46));
  }
}

TEST_P(Nvcodec, OddSizesWork) {
  for (const char* format : {"I420", "NV12", "RGB"}) {
    expect_copies(kAllOnDevice, 0, 0, VideoInfo(format, 37, 23));
  }
  // cudaupload and cudadownload copy two bytes a pixel, and so drop an odd YUY2 row's last Cr.
  expect_copies(kAllOnDevice, 0, 0, VideoInfo("YUY2", 38, 23));
  expect_copies("cumedian" + kOnDevice + "cublur", kFrames, kFrames, VideoInfo("YUY2", 37, 23));
}

// Only the output is ours to choose: cudaupload passes system memory on wherever that is allowed.
TEST_P(Nvcodec, DeviceMemoryIsChosenWithoutACapsfilter) {
  expect_copies(kFilters + " ! cudadownload", kFrames, 0, info);
}

TEST_P(Nvcodec, AConverterWithAStreamOfItsOwnGetsFinishedFrames) {
  if (gst_registry_check_feature_version(gst_registry_get(), "cudaconvert", 1, 0, 0) == FALSE)
    GTEST_SKIP() << "this GStreamer has no cudaconvert, which needs NVRTC";
  const auto to = [](const char* format) {
    return std::string(" ! cudaconvert ! ") + kCudaCaps + ",format=" + format + " ! ";
  };
  const VideoInfo large("NV12", 640, 360);
  const Clip clip = noise_clip(large, kFrames);
  const auto result_with = [&](const std::string& filters) {
    Pipeline pipeline(
        kFeed + (" ! cudaupload ! " + std::string(kCudaCaps) + to("I420") + filters + to("NV12")) +
            "cudadownload ! video/x-raw ! " + keeper(),
        hardware());
    pipeline.run(clip);
    return pipeline.take_pictures(large);
  };
  const std::string on_cpu =
      "cudadownload ! video/x-raw ! cumedian radius=7 backend=cpu ! cudaupload";
  EXPECT_TRUE(
      is_same(result_with("cumedian radius=7"), result_with(on_cpu + kOnDevice + "identity")));
}

TEST_P(Nvcodec, DeviceMemoryMayLieBetweenTheFilters) {
  expect_copies("cumedian" + kOnDevice + "cublur", kFrames, kFrames, info);
}

TEST_P(Nvcodec, DeviceMemoryInAndSystemMemoryOut) {
  expect_copies("cudaupload" + kOnDevice + kFilters, 0, kFrames, info);
}

TEST_P(Nvcodec, SystemMemoryInAndDeviceMemoryOut) {
  expect_copies(kFilters + kOnDevice + "cudadownload", kFrames, 0, info);
}

TEST_P(Nvcodec, APipelineAgreesOnAContextByItself) {
  expect_copies(kAllOnDevice, 0, 0, info, Context::own);
  expect_copies("cumedian ! queue ! cublur", kFrames, kFrames, info, Context::own);
}

TEST_P(Nvcodec, ASinkThatTakesAnythingGetsSystemMemory) {
  const Clip clip = noise_clip(info, kFrames);
  Pipeline pipeline(kFeed + (" ! cudaupload" + kOnDevice + "cumedian name=median ! ") + keeper(),
                    hardware());
  pipeline.run(clip);
  EXPECT_TRUE(pipeline.has_cuda_caps("median", "sink"));
  EXPECT_FALSE(pipeline.has_cuda_caps("median", "src"));
  EXPECT_TRUE(is_filtered(pipeline.take_pictures(info), MedianSettings{}, clip));
}

TEST_P(Nvcodec, TheCpuBackEndAsksForSystemMemory) {
  const Clip clip = noise_clip(info, kFrames);
  Pipeline pipeline(
      kFeed + std::string(" ! cudaupload ! cudadownload ! cumedian name=median backend=cpu ! ") +
          keeper(),
      hardware());
  pipeline.run(clip);
  EXPECT_FALSE(pipeline.has_cuda_caps("median", "sink"));
  EXPECT_TRUE(is_filtered(pipeline.take_pictures(info), MedianSettings{}, clip));
}

TEST_P(Nvcodec, DecodedFramesNeverLeaveTheDevice) {
  const VideoInfo decoded("NV12", 320, 180);
  // conda-forge's GStreamer has no H.264 encoder.
  const bool h264 = gst_registry_check_feature_version(gst_registry_get(), "openh264enc", 1, 0, 0);
  const std::string encoder = h264 ? "openh264enc ! h264parse" : "vp9enc deadline=1 ! vp9parse";
  const std::string decoder =
      std::string(" coded. ! queue ! ") + (h264 ? "nvh264dec" : "nvvp9dec") + " ! ";
  const std::string to_host = "cudadownload ! video/x-raw ! ";
  Pipeline pipeline("videotestsrc pattern=ball num-buffers=" + std::to_string(kFrames) + " ! " +
                        caps_text(VideoInfo("I420", 320, 180)) + " ! " + encoder +
                        " ! tee name=coded" + decoder + to_host + keeper("plain") + decoder +
                        kFilters + " ! " + to_host + keeper(),
                    hardware());
  pipeline.run();
  const Clip plain = pipeline.take_pictures(decoded, "plain");
  EXPECT_EQ(plain.size(), kFrames);
  EXPECT_TRUE(is_same(pipeline.take_pictures(decoded),
                      checked_cpu_result({MedianSettings{}, BlurSettings{}}, plain)));
  EXPECT_EQ(pipeline.total_stats().uploads, 0U);
  EXPECT_EQ(pipeline.total_stats().downloads, 0U);
}

INSTANTIATE_TEST_SUITE_P(, Nvcodec, testing::ValuesIn(gpu_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
