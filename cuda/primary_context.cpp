// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/primary_context.h"

#include <cuda_runtime_api.h>

#include <iostream>

#include "cuda/requirements.h"

namespace cufilters::cuda {
namespace {

class PrimaryContext final : public Context {
 public:
  const void* handle() const override { return this; }
  bool push() noexcept override { return cudaSetDevice(0) == cudaSuccess; }
  void pop() noexcept override {}
  void warn(const char* message) noexcept override { std::cerr << message << '\n'; }
};

}  // namespace

std::shared_ptr<Context> primary_context() {
  require_gpu(0);
  static const auto context = std::make_shared<PrimaryContext>();
  return context;
}

}  // namespace cufilters::cuda
