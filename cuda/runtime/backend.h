// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cuda_runtime_api.h>

#include <memory>

#include "core/plan/backend.h"
#include "cuda/runtime/context.h"

namespace cufilters::cuda {

/// Frames lie in device memory, with positive strides and each sample at a multiple of its size.
std::unique_ptr<Backend> make_backend(std::shared_ptr<Context> context, cudaStream_t stream);

}  // namespace cufilters::cuda
