// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/runtime/shared_memory.h"

#include "cuda/runtime/context.h"

namespace cufilters::cuda {

void allow_most_shared_memory(const void* kernel) {
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), "describe a kernel");
  const int dynamic_bytes = kMostSharedBytes - static_cast<int>(attributes.sharedSizeBytes);
  check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, dynamic_bytes),
        "reserve shared memory");
}

}  // namespace cufilters::cuda
