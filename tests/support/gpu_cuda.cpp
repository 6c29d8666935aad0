// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/device.h"
#include "cuda/primary_context.h"
#include "tests/support/gpu.h"

namespace cufilters::test {

std::shared_ptr<Device> open_gpu() {
  return cuda::open_device(cuda::primary_context());
}

}  // namespace cufilters::test
