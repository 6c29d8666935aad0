// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/runtime/requirements.h"

namespace cufilters::cuda {
namespace {

__global__ void empty_kernel() {}

}  // namespace

cudaError_t probe_kernels(cudaFuncAttributes& attributes) {
  return cudaFuncGetAttributes(&attributes, empty_kernel);
}

}  // namespace cufilters::cuda
