// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cuda_runtime_api.h>

#include "cuda/runtime.h"
#include "tests/soak/footprint.h"

namespace cufilters::test {

std::int64_t device_bytes_in_use() {
  std::size_t free = 0;
  std::size_t total = 0;
  cuda::check(cudaMemGetInfo(&free, &total), "tell how much memory is in use");
  return static_cast<std::int64_t>(total - free);
}

}  // namespace cufilters::test
