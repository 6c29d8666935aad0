// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/launches/dry_runtime.h"

#include <cuda_runtime_api.h>

#include <cstddef>
#include <iostream>
#include <new>

namespace cufilters::bench {
namespace {

// As cudaMalloc's. A kernel may be chosen by the alignment of its planes.
constexpr std::align_val_t kAlignment{256};

int launches = 0;

class DryContext final : public cuda::Context {
 public:
  const void* handle() const override { return this; }
  bool push() noexcept override { return true; }
  void pop() noexcept override {}
  void warn(const char* message) noexcept override { std::cerr << message << '\n'; }
};

}  // namespace

std::shared_ptr<cuda::Context> dry_context() {
  return std::make_shared<DryContext>();
}

int kernels_launched() {
  return launches;
}

// The linker sends the runtime's calls to these four; meson.build says which goes where.

extern "C" cudaError_t dry_launch(const cudaLaunchConfig_t*, const void*, void**) {
  ++launches;
  return cudaSuccess;
}

extern "C" cudaError_t dry_malloc(void** memory, std::size_t bytes) {
  *memory = operator new(bytes, kAlignment);
  return cudaSuccess;
}

extern "C" cudaError_t dry_free(void* memory) {
  operator delete(memory, kAlignment);
  return cudaSuccess;
}

/// Linux's calling conventions let it ignore any arguments.
extern "C" cudaError_t dry_success() {
  return cudaSuccess;
}

}  // namespace cufilters::bench
