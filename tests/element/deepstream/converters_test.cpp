// SPDX-License-Identifier: LGPL-2.1-or-later
// Between NVIDIA's own converters.
#include "tests/element/deepstream/batches.h"
#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/pipeline.h"

namespace cufilters::test {
namespace {

class NvidiasConverters : public ElementTest {
 public:
  void SetUp() override {
    ElementTest::SetUp();
    if (gst_registry_check_feature_version(gst_registry_get(), "nvvideoconvert", 0, 0, 0) == FALSE)
      GTEST_SKIP() << "nvvideoconvert is not installed";
  }

  /// Returns the copies that the filters made.
  static std::uint64_t expect_cpus_result(const std::string& memory, const std::string& filters,
                                          const VideoInfo& info) {
    const Clip clip = noise_clip(info, 6);
    const std::string format = ",format=" + std::string(info.format->name);
    Pipeline gpu(kFeed + (" ! nvvideoconvert ! " + memory + filters) +
                     " ! nvvideoconvert ! video/x-raw" + format + " ! " + keeper(),
                 hardware(), Context::own);
    Pipeline cpu(kFeed + (" ! " + filters + " ! " + keeper()), Hardware::cpu);
    gpu.run(clip);
    cpu.run(clip);
    EXPECT_TRUE(is_same(gpu.take_pictures(info), cpu.take_pictures(info)))
        << filters << " on " << describe(info);
    return gpu.total_stats().uploads + gpu.total_stats().downloads;
  }
};

TEST_P(NvidiasConverters, GetTheCpusBytesThroughNvmm) {
  std::vector<std::string> chains{"cudenoise ! curedact regions=20,30,100,80",
                                  describe(main_chain())};
  for (const Settings& settings : every_filter()) chains.push_back(describe(settings));
  for (const std::string format : {"NV12", "P010_10LE", "I420", "RGBA", "GRAY8"}) {
    for (const std::string& filters : chains) {
      EXPECT_EQ(expect_cpus_result(kNvmmCaps + (",format=" + format + " ! "), filters,
                                   {format, 200, 126}),
                0U);
    }
  }
}

TEST_P(NvidiasConverters, UseSystemMemoryUnlessTheCapsSayOtherwise) {
  EXPECT_GT(expect_cpus_result("", "cumedian ! cublur", {"NV12", 200, 126}), 0U);
}

INSTANTIATE_TEST_SUITE_P(, NvidiasConverters, testing::ValuesIn(gpu_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
