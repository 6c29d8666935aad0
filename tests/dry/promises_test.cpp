// SPDX-License-Identifier: LGPL-2.1-or-later
// The CUDA back end relies on nothing that a recent GPU and driver merely happen to do.
#include <gtest/gtest.h>

#include <vector>

#include "cuda/runtime/backend.h"
#include "cuda/runtime/context.h"
#include "cuda/runtime/kernel.h"
#include "cuda/runtime/small_upload.h"
#include "tests/dry/dry_runtime.h"
#include "tests/filters/filter.h"
#include "tests/support/runner.h"

namespace cufilters::test {
namespace {

class CudaPromises : public testing::Test {
 public:
  void run(const Settings& settings, const VideoInfo& info) {
    const FrameLayout layout = make_layout(info);
    filtering.plan = plan_for(settings, info, {.outlined = !filtering.regions.outlines.empty()});
    filtering.run(layout.source_at(frame.get()), layout.target_at(frame.get()));
  }

  DryRuntime& runtime = dry_runtime() = {};
  const Allocation frame = cuda::allocate_device(dry_context(), 64 << 20);
  Filtering filtering{cuda::make_backend(dry_context(), nullptr)};
};

TEST_F(CudaPromises, AnUploadsSourceLastsUntilTheStreamHasReadIt) {
  constexpr int kFrames = 200;
  std::vector<Outline> outlines(kMostRectangles);
  for (Outline& outline : outlines) outline.reach = {0, 0, 9, 9};
  for (int index = 0; index < kFrames; ++index) {
    outlines[0].reach = {index, 0, index + 9, 9};
    filtering.regions.outlines = outlines;
    run(BlurSettings{.sigma = 1 + index / 50.0}, {"NV12", 320, 240});
  }
  ASSERT_EQ(cudaStreamSynchronize(nullptr), cudaSuccess);
  EXPECT_GE(runtime.copies, 2 * kFrames);
  EXPECT_EQ(runtime.spoilt_copies, 0);
}

TEST_F(CudaPromises, RegionsGoUpAgainAfterTheirMemoryWasLost) {
  Backend& backend = filtering.executor.backend();
  const std::vector<std::byte> few(cuda::kMostSmallUpload + 16);
  backend.supply(0, few);
  runtime.is_out_of_memory = true;
  EXPECT_THROW(backend.supply(0, std::vector<std::byte>(4 * kUsualSupplyBytes)),
               std::runtime_error);
  runtime.is_out_of_memory = false;
  backend.supply(0, few);
  ASSERT_EQ(cudaStreamSynchronize(nullptr), cudaSuccess);
  EXPECT_EQ(runtime.copies, 2);
}

TEST_F(CudaPromises, EveryLaunchFitsTheOldestGpusSharedMemory) {
  for (const FilterCases& filter : all_filters()) {
    std::vector<Settings> cases = filter.limits;
    cases.insert(cases.end(), filter.typical.begin(), filter.typical.end());
    cases.push_back(filter.widest);
    for (const char* format : {"GRAY8", "NV12", "RGB", "RGBA", "P010_10LE", "P016_LE", "ARGB64"}) {
      for (const Settings& settings : cases) {
        EXPECT_NO_THROW(run(settings, {format, 8192, 64})) << describe(settings) << ' ' << format;
      }
    }
  }
  EXPECT_GT(runtime.most_shared_bytes, 48U << 10) << "no case reaches a kernel that asks for more";
}

TEST_F(CudaPromises, AKernelsStaticSharedMemoryCountsToo) {
  runtime.static_shared_bytes = 16;
  EXPECT_NO_THROW(run(MedianSettings{.radius = 20}, {"GRAY8", 320, 240}));
  runtime.static_shared_bytes = cuda::kMostSharedBytes - runtime.most_shared_bytes + 1;
  EXPECT_THROW(run(MedianSettings{.radius = 20}, {"GRAY8", 320, 240}), std::runtime_error);
}

}  // namespace
}  // namespace cufilters::test
