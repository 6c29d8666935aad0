// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cuda_runtime_api.h>

#include "cuda/runtime/device.h"
#include "cuda/runtime/requirements.h"
#include "tests/support/gpu.h"
#include "tests/support/runtime_context.h"

namespace cufilters::test {
namespace {

class RuntimeContext final : public PlainContext {
 public:
  bool push() noexcept override { return cudaSetDevice(0) == cudaSuccess; }
};

}  // namespace

std::shared_ptr<cuda::Context> runtime_context() {
  cuda::require_gpu(0);
  static const auto context = std::make_shared<RuntimeContext>();
  return context;
}

std::shared_ptr<Device> open_gpu() {
  return cuda::open_device(runtime_context());
}

}  // namespace cufilters::test
