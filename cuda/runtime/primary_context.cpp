// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/runtime/primary_context.h"

#include <dlfcn.h>

#include <stdexcept>
#include <string>

namespace cufilters::cuda {
namespace {

/// The plugin must load where there is no driver, so it cannot link to one.
template <typename Function>
Function* from_driver(const char* name) {
  static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
  void* function = driver != nullptr ? dlsym(driver, name) : nullptr;
  if (function == nullptr) throw std::runtime_error(std::string("the NVIDIA driver lacks ") + name);
  return reinterpret_cast<Function*>(function);
}

void require_success(CUresult result) {
  if (result == CUDA_SUCCESS) return;
  const char* cause = nullptr;
  from_driver<decltype(cuGetErrorString)>("cuGetErrorString")(result, &cause);
  throw std::runtime_error(std::string("CUDA could not create a context: ") +
                           (cause != nullptr ? cause : "unknown error"));
}

}  // namespace

PrimaryContext::PrimaryContext(int device_id)
    : release_(from_driver<decltype(cuDevicePrimaryCtxRelease)>("cuDevicePrimaryCtxRelease_v2")) {
  require_success(from_driver<decltype(cuDeviceGet)>("cuDeviceGet")(&device_, device_id));
  require_success(from_driver<decltype(cuDevicePrimaryCtxRetain)>("cuDevicePrimaryCtxRetain")(
      &handle_, device_));
}

PrimaryContext::~PrimaryContext() {
  release_(device_);
}

}  // namespace cufilters::cuda
