// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/runtime/requirements.h"

#include <stdexcept>
#include <string>

namespace cufilters::cuda {
namespace {

std::string version_text(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

bool means_no_usable_code(cudaError_t result) {
  return result == cudaErrorNoKernelImageForDevice || result == cudaErrorInvalidDeviceFunction ||
         result == cudaErrorUnsupportedPtxVersion || result == cudaErrorJitCompilerNotFound ||
         result == cudaErrorJitCompilationDisabled;
}

/// Of the current context's GPU, as the gpu_architectures build option spells it.
std::string architecture() {
  int device = 0;
  check(cudaGetDevice(&device), "name its GPU");
  const auto digits = [&](cudaDeviceAttr part) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, part, device), "describe its GPU");
    return std::to_string(value);
  };
  return digits(cudaDevAttrComputeCapabilityMajor) + digits(cudaDevAttrComputeCapabilityMinor);
}

}  // namespace

void require_gpu(int device_id) {
  // Without a driver the runtime only says that the driver is too old.
  int driver_version = 0;
  check(cudaDriverGetVersion(&driver_version), "ask for the driver's version");
  if (driver_version == 0) throw std::runtime_error("no NVIDIA driver is installed");
  // Drivers run any runtime of their own major version.
  constexpr int kLeastVersion = CUDART_VERSION / 1000 * 1000;
  if (driver_version < kLeastVersion) {
    throw std::runtime_error("the NVIDIA driver is too old: it supports CUDA " +
                             version_text(driver_version) + ", and this build needs " +
                             version_text(kLeastVersion));
  }

  int count = 0;
  check(cudaGetDeviceCount(&count), "find a GPU");
  if (device_id >= count) {
    throw std::runtime_error("there is no GPU with cuda-device-id " + std::to_string(device_id) +
                             "; the highest is " + std::to_string(count - 1));
  }
}

bool runs_hopper_code(Context& context) {
  constexpr int kHopper = 90;
  cudaFuncAttributes attributes{};
  call(context, "describe a kernel", [&] { return probe_kernels(attributes); });
  return attributes.ptxVersion >= kHopper;
}

void require_kernels(Context& context) {
  call(context, "load this build's kernels", [] {
    cudaFuncAttributes attributes{};
    const cudaError_t result = probe_kernels(attributes);
    if (!means_no_usable_code(result)) return result;
    throw std::runtime_error("this build has no code for the GPU: add " + architecture() +
                             " to the gpu_architectures build option (" +
                             cudaGetErrorString(result) + ")");
  });
}

}  // namespace cufilters::cuda
