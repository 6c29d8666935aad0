// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/runtime/context.h"

#include <stdexcept>
#include <string>

namespace cufilters::cuda {

void check(cudaError_t result, const char* action) {
  if (result == cudaSuccess) return;
  // The runtime would report this failure again after the thread's next launch.
  static_cast<void>(cudaGetLastError());
  throw std::runtime_error(std::string("CUDA could not ") + action + ": " +
                           cudaGetErrorString(result));
}

void check_release(Context& context, cudaError_t result, const char* action) noexcept {
  try {
    check(result, action);
  } catch (const std::exception& error) {
    context.warn(error.what());
  }
}

void Current::require() const {
  if (!pushed_) throw std::runtime_error("CUDA could not make its context current");
}

Allocation allocate_device(const std::shared_ptr<Context>& context, std::size_t bytes) {
  void* memory = nullptr;
  call(*context, "allocate device memory", [&] { return cudaMalloc(&memory, bytes); });
  Allocation allocation(static_cast<std::uint8_t*>(memory), [context](std::uint8_t* data) {
    release(*context, "free device memory", [&] { return cudaFree(data); });
  });
  call(*context, "clear device memory", [&] {
    const cudaError_t queued = cudaMemsetAsync(memory, 0, bytes, cudaStreamPerThread);
    return queued == cudaSuccess ? cudaStreamSynchronize(cudaStreamPerThread) : queued;
  });
  return allocation;
}

}  // namespace cufilters::cuda
