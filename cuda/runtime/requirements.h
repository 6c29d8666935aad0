// SPDX-License-Identifier: LGPL-2.1-or-later
// What the back end needs of a machine, and the words for what is missing.
#pragma once

#include "cuda/runtime/context.h"

namespace cufilters::cuda {

/// Throws the reason unless there is a working driver and a GPU of that number (-1: any GPU).
/// Makes no context.
void require_gpu(int device_id);

/// Throws if the build holds no code for the context's GPU.
void require_kernels(Context& context);

/// Whether the GPU runs this build's code for Hopper or later.
bool runs_hopper_code(Context& context);

/// Fails if the build holds no code for the current GPU.
cudaError_t probe_kernels(cudaFuncAttributes& attributes);

}  // namespace cufilters::cuda
