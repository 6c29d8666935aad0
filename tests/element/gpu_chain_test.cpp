// SPDX-License-Identifier: LGPL-2.1-or-later
// Frames stay on the GPU from one filter to the next.
#include "tests/element/support/checks.h"
#include "tests/element/support/debug_log.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/pipeline.h"
#include "tests/support/kernels.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

constexpr unsigned kFrames = 12;

class GpuChain : public ElementTest {
 public:
  static void expect_one_round_trip(const std::string& link) {
    const std::string description = kFeed + link + describe(main_chain(), link) + link + keeper();
    for (const char* format : {"NV12", "GRAY8", "GRAY16_LE", "RGB"}) {
      SCOPED_TRACE(format);
      const VideoInfo info(format, 45, 27);
      const Clip clip = noise_clip(info, kFrames);
      Pipeline pipeline(description, hardware());
      pipeline.run(clip);
      EXPECT_TRUE(is_same(pipeline.take_pictures(info), checked_cpu_result(main_chain(), clip)));
      EXPECT_EQ(pipeline.total_stats().uploads, kFrames);
      EXPECT_EQ(pipeline.total_stats().downloads, kFrames);
    }
  }

  static void expect_the_cpus_bytes(const Chain& chain) {
    Harness gpu(describe(chain), hardware());
    Harness cpu(describe(chain), Hardware::cpu);
    for (const VideoFormat& format : all_formats()) {
      const VideoInfo info(format.name, 67, 35);
      for (const Picture& input : {noise(info), all_zero(info), all_max(info)}) {
        const Buffer actual = gpu.process(input);
        const Buffer expected = cpu.process(input);
        const Mapping bytes(expected.get(), GST_MAP_READ);
        EXPECT_EQ(gst_buffer_memcmp(actual.get(), 0, bytes.bytes().data(), bytes.bytes().size()), 0)
            << format.name;
      }
    }
  }

  const VideoInfo info{"I420", 45, 27};
  const Clip clip = noise_clip(info, kFrames);
};

TEST_P(GpuChain, UploadsAndDownloadsEachFrameOnce) {
  expect_one_round_trip(" ! ");
}

TEST_P(GpuChain, HoldsAcrossQueues) {
  expect_one_round_trip(" ! queue ! ");
}

TEST_P(GpuChain, HoldsAcrossTees) {
  expect_one_round_trip(" ! tee ! ");
}

TEST_P(GpuChain, HoldsAcrossPlainCapsfilters) {
  expect_one_round_trip(" ! video/x-raw ! ");
}

TEST_P(GpuChain, HoldsAcrossFiltersThatChangeNothing) {
  expect_one_round_trip(" ! cuboxblur radius=0 ! ");
}

TEST_P(GpuChain, GivesTheCpusBytesInEveryFormat) {
  expect_the_cpus_bytes(main_chain());
  expect_the_cpus_bytes({ConvolveSettings{.kernel = lopsided_kernel(5, 3)}, SharpenSettings{},
                         GraySettings{}, LaplacianSettings{}, LinesSettings{}});
}

TEST_P(GpuChain, DownloadsNothingThatNobodyMaps) {
  Pipeline pipeline("videotestsrc num-buffers=30 ! " + caps_text(info) + " ! " +
                        describe(main_chain()) + " ! fakesink",
                    hardware());
  pipeline.run();
  EXPECT_EQ(pipeline.total_stats().uploads, 30U);
  EXPECT_EQ(pipeline.total_stats().downloads, 0U);
}

TEST_P(GpuChain, DownloadsEarlyOnlyWhileTheHostReads) {
  Harness harness("cumedian", hardware());
  harness.result_of(clip[0]);
  harness.process(clip[1]);
  EXPECT_EQ(harness.total_stats().downloads, 2U);
  for (const Picture& picture : clip) harness.process(picture);
  EXPECT_EQ(harness.total_stats().downloads, 2U);
}

TEST_P(GpuChain, ForksIntoDifferentFiltersAndTheHost) {
  const Chain gentle{MedianSettings{}, BlurSettings{.sigma = 1}};
  const Chain strong{MedianSettings{}, BlurSettings{.sigma = 8}};
  Pipeline pipeline(kFeed + std::string(" ! cumedian ! tee name=fork") +
                        " fork. ! queue ! cublur sigma=1 ! " + keeper("gentle") +
                        " fork. ! queue ! cublur sigma=8 ! " + keeper("strong") +
                        " fork. ! queue ! " + keeper("plain"),
                    hardware());
  pipeline.run(clip);
  EXPECT_TRUE(is_same(pipeline.take_pictures(info, "gentle"), checked_cpu_result(gentle, clip)));
  EXPECT_TRUE(is_same(pipeline.take_pictures(info, "strong"), checked_cpu_result(strong, clip)));
  EXPECT_TRUE(is_filtered(pipeline.take_pictures(info, "plain"), MedianSettings{}, clip));
  EXPECT_EQ(pipeline.total_stats().uploads, kFrames);
  EXPECT_EQ(pipeline.total_stats().downloads, 3 * kFrames);
}

TEST_P(GpuChain, MayHaveALinkOnTheCpu) {
  Pipeline pipeline(kFeed + std::string(" ! cumedian ! cublur backend=cpu ! cusobel ! ") + keeper(),
                    hardware());
  pipeline.run(clip);
  EXPECT_TRUE(
      is_same(pipeline.take_pictures(info),
              checked_cpu_result({MedianSettings{}, BlurSettings{}, SobelSettings{}}, clip)));
  EXPECT_EQ(pipeline.total_stats().uploads, 2 * kFrames);
  EXPECT_EQ(pipeline.total_stats().downloads, 2 * kFrames);
}

TEST_P(GpuChain, FiltersWhatASourceDrawsIntoTheOfferedPool) {
  const std::string source = "videotestsrc pattern=ball num-buffers=12 ! " + caps_text(info);
  Pipeline unfiltered(source + " ! " + keeper(), hardware());
  unfiltered.run();
  Pipeline pipeline(source + " ! queue ! " + describe(main_chain()) + " ! " + keeper(), hardware());
  pipeline.run();
  EXPECT_TRUE(is_same(pipeline.take_pictures(info),
                      checked_cpu_result(main_chain(), unfiltered.take_pictures(info))));
}

TEST_P(GpuChain, GivesSystemMemoryToASinkThatTakesAnything) {
  Pipeline pipeline(kFeed + std::string(" ! cumedian name=median ! ") + keeper(), hardware());
  pipeline.run(clip);
  EXPECT_FALSE(pipeline.has_cuda_caps("median", "src"));
  EXPECT_TRUE(is_filtered(pipeline.take_pictures(info), MedianSettings{}, clip));
}

TEST_P(GpuChain, OffersDeviceMemoryOnlyInFormatsThatGStreamerCanAllocate) {
  const Harness harness("cumedian", hardware());
  const Owned<GstCaps> offered(gst_pad_peer_query_caps(harness.get()->srcpad, nullptr));
  for (const VideoFormat& format : all_formats()) {
    const Owned<GstCaps> caps = parse_caps(caps_text(VideoInfo(format.name, 8, 8), kCudaCaps));
    EXPECT_EQ(gst_caps_can_intersect(offered.get(), caps.get()) != FALSE, fits_cuda_memory(format))
        << format.name;
  }
}

TEST_P(GpuChain, TheKindOfMemoryMayChangeOnEitherSideWhileFramesAreHeld) {
  const VideoInfo even("NV12", 38, 24);
  Harness on_device("cumedian radius=0", hardware());
  on_device.require_output_caps(kCudaCaps);
  Clip inputs;
  std::vector<Buffer> outputs;
  {
    Harness harness("cumedian", hardware());
    // Three bits choose the memory, the caps that it comes under, and the output's caps.
    for (const unsigned choice : {0, 3, 7, 4, 1, 5, 0, 7, 3, 4}) {
      const char* output_caps = (choice & 4U) != 0 ? kCudaCaps : kSystemCaps;
      harness.require_output_caps(output_caps);
      harness.set_input_caps(caps_text(even, (choice & 2U) != 0 ? kCudaCaps : kSystemCaps));
      const Picture& input = inputs.emplace_back(noise(even, inputs.size() + 1));
      outputs.push_back(
          harness.process((choice & 1U) != 0 ? on_device.process(input) : buffer_of(input)));
      EXPECT_TRUE(gst_caps_is_subset(harness.output_caps().get(), parse_caps(output_caps).get()));
    }
    EXPECT_EQ(harness.total_stats().uploads, 4U);
  }
  Clip results;
  for (const Buffer& output : outputs) results.push_back(picture_of(output, even));
  EXPECT_TRUE(is_filtered(results, MedianSettings{}, inputs));
}

TEST_P(GpuChain, TheLogNamesTheBackEndAndEachFramesWay) {
  const DebugLog log;
  Harness harness("cumedian ! cublur", hardware());
  harness.require_output_caps(kCudaCaps);
  harness.process(noise(VideoInfo("NV12", 38, 24)));
  EXPECT_TRUE(log.says("back end: cuda (backend=cuda)"));
  EXPECT_TRUE(log.says("input: copied on the host, since upstream uses pageable memory"));
  EXPECT_TRUE(log.says("input: device memory with a pinned mirror; output: CUDAMemory, in place"));
}

INSTANTIATE_TEST_SUITE_P(, GpuChain, testing::ValuesIn(gpu_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
