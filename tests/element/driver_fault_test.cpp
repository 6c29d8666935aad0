// SPDX-License-Identifier: LGPL-2.1-or-later
// Faults as the real CUDA runtime reports them. Some take all of the GPU's memory, so this program
// must run alone.
#include <dlfcn.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <map>

#include "tests/element/support/cuda.h"
#include "tests/element/support/faults.h"
#include "tests/element/support/fixture.h"
#include "tests/support/gpu_or_skip.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

constexpr const char* kChildMark = "CUFILTERS_TEST_IS_CHILD";

std::filesystem::path this_program() {
  return std::filesystem::read_symlink("/proc/self/exe");
}

bool is_child() {
  return std::getenv(kChildMark) != nullptr;
}

/// CUDA starts once in a process, and stays broken. So this runs the current test in a new one.
void repeat_in_child(const std::map<std::string, std::string>& variables = {}) {
  gchar** environment = g_environ_setenv(g_get_environ(), kChildMark, "1", TRUE);
  for (const auto& [name, value] : variables) {
    environment = g_environ_setenv(environment, name.c_str(), value.c_str(), TRUE);
  }
  for (const char* name : {"GTEST_TOTAL_SHARDS", "GTEST_SHARD_INDEX", "GTEST_OUTPUT"}) {
    environment = g_environ_unsetenv(environment, name);
  }
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  std::string program = this_program();
  std::string filter = std::string("--gtest_filter=") + test.test_suite_name() + '.' + test.name();
  std::array<gchar*, 3> arguments{program.data(), filter.data(), nullptr};
  gchar* printed = nullptr;
  gint status = -1;
  g_spawn_sync(nullptr, arguments.data(), environment, G_SPAWN_DEFAULT, nullptr, nullptr, &printed,
               nullptr, &status, nullptr);
  g_strfreev(environment);
  const Owned<gchar> output(printed);
  ASSERT_EQ(status, 0) << printed;
  EXPECT_NE(std::string(printed).find("[  PASSED  ] 1 test"), std::string::npos) << printed;
}

/// Whoever asks for libcuda.so.1 from now on gets this one.
void load_mock_driver() {
  const std::filesystem::path mock = this_program().replace_filename("libmock_driver.so");
  ASSERT_NE(dlopen(mock.c_str(), RTLD_NOW), nullptr) << dlerror();
}

TEST(DriverFault, NoDriver) {
  if (!is_child()) return repeat_in_child({{"MOCK_DRIVER_VERSION", "0"}});
  // The runtime gives a missing driver the version 0, so only a machine with one needs the mock.
  if (std::filesystem::exists("/dev/nvidiactl")) load_mock_driver();
  expect_gpu_unusable("no NVIDIA driver is installed");
}

TEST(DriverFault, AnOldDriver) {
  if (!is_child()) return repeat_in_child({{"MOCK_DRIVER_VERSION", "11040"}});
  load_mock_driver();
  expect_gpu_unusable("driver is too old: it supports CUDA 11.4, and this build needs " +
                      std::to_string(CUDART_VERSION / 1000) + ".0");
}

TEST(DriverFault, ADriverThatCannotStart) {
  if (!is_child()) return repeat_in_child({{"MOCK_DRIVER_VERSION", "99000"}});
  load_mock_driver();
  expect_gpu_unusable("CUDA could not find a GPU: ");
}

TEST(DriverFault, NoVisibleGpu_cuda) {
  if (is_child()) return expect_gpu_unusable("no CUDA-capable device is detected");
  if (gpu_or_skip()) repeat_in_child({{"CUDA_VISIBLE_DEVICES", ""}});
}

// These make the driver ignore the build's machine code, and its PTX.
TEST(DriverFault, NoCodeForTheGpu_cuda) {
  if (is_child()) return expect_gpu_unusable("this build has no code for the GPU: add ");
  if (gpu_or_skip()) repeat_in_child({{"CUDA_FORCE_PTX_JIT", "1"}, {"CUDA_DISABLE_PTX_JIT", "1"}});
}

/// All the device memory that is free, for a scope.
class MemoryHog {
 public:
  MemoryHog() {
    for (std::size_t bytes = std::size_t{1} << 36; bytes >= 4096; bytes /= 2) {
      for (void* block = nullptr; cudaMalloc(&block, bytes) == cudaSuccess;) {
        blocks_.emplace_back(block, cudaFree);
      }
    }
  }

 private:
  CudaContext context_ = separate_context();
  Pushed pushed_{context_};
  std::vector<std::shared_ptr<void>> blocks_;
};

TEST(DriverFault, NoMemoryForAContext_cuda) {
  if (is_child()) {
    const MemoryHog hog;
    expect_gpu_unusable("could not create a context: out of memory", Context::own);
  } else if (gpu_or_skip()) {
    repeat_in_child();
  }
}

void crash_a_kernel(const CudaContext& context) {
  const Pushed pushed(context);
  CUmodule module = nullptr;
  require(CuModuleLoadData(
      &module, ".version 7.0\n.target sm_75\n.address_size 64\n.visible .entry crash() { trap; }"));
  CUfunction kernel = nullptr;
  require(CuModuleGetFunction(&kernel, module, "crash"));
  require(CuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr));
  ASSERT_EQ(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
}

class GpuFault : public ElementTest {
 public:
  const Picture picture = noise(VideoInfo("NV12", 640, 360));
};

TEST_P(GpuFault, NoMemoryAtTheStart) {
  const MemoryHog hog;
  expect_gpu_unusable("out of memory");
}

TEST_P(GpuFault, MemoryRunsOutWhilePlaying) {
  for (const auto& [output_caps, cause] :
       {std::pair{kSystemCaps, "could not allocate device memory: out of memory"},
        {kCudaCaps, "out of device memory"}}) {
    Harness harness("cumedian", hardware());
    harness.require_output_caps(output_caps);
    harness.result_of(picture);
    {
      const MemoryHog hog;
      std::vector<Buffer> held;
      while (held.size() < 50 && harness.push(buffer_of(picture)) == GST_FLOW_OK) {
        held.emplace_back(gst_harness_pull(harness.get()));
      }
      const Complaint error = expect_one_error(harness, cause);
      EXPECT_EQ(error.domain, GST_LIBRARY_ERROR);
      EXPECT_EQ(error.code, GST_LIBRARY_ERROR_FAILED);
    }
    expect_recovery(harness, picture);
  }
}

TEST_P(GpuFault, AKernelCrashes) {
  if (!is_child()) return repeat_in_child();
  {
    Harness harness("cumedian", hardware());
    const Buffer unread = harness.process(picture);
    crash_a_kernel(cuda_context_in(shared_context()));
    EXPECT_EQ(harness.push(buffer_of(picture)), GST_FLOW_ERROR);
    EXPECT_THROW(picture_of(unread, picture.info), std::runtime_error);
    gst_harness_push_event(harness.get(), gst_event_new_eos());
    expect_one_error(harness, "launch failure");
  }
  expect_gpu_unusable("launch failure");
}

INSTANTIATE_TEST_SUITE_P(, GpuFault, testing::ValuesIn(gpu_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
