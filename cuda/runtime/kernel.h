// SPDX-License-Identifier: LGPL-2.1-or-later
// The host side of each op's kernels. The context is current during these calls.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <vector>

#include "core/ops.h"
#include "core/ops/pass.h"
#include "cuda/workspace.h"

namespace cufilters::cuda {

struct Launch {
  const Pass& pass;
  Inputs inputs;
  cudaStream_t stream;
  const void* coefficients;  // the op's coefficients(), in device memory
  Workspace& workspace;
};

void launch(const Copy& op, const Launch& with);
void launch(const Fill& op, const Launch& with);
void launch(const Compose& op, const Launch& with);
void launch(const Rank& op, const Launch& with);
void launch(const Box& op, const Launch& with);
void launch(const FixedBlur& op, const Launch& with);
void launch(const CoarseBlur& op, const Launch& with);
void launch(const Separable& op, const Launch& with);
void launch(const Convolve& op, const Launch& with);
void launch(const Sharpen& op, const Launch& with);
void launch(const Laplacian& op, const Launch& with);
void launch(const Gray& op, const Launch& with);
void launch(const Sobel& op, const Launch& with);
void launch(const Lines& op, const Launch& with);
void launch(const Enhance& op, const Launch& with);
void launch(const RegionBlend& op, const Launch& with);

/// What an op's kernels read besides their arguments. It is uploaded once for each plan.
using Coefficients = std::vector<std::uint32_t>;

Coefficients coefficients(const Compose& op, const PlaneFormat& format);
Coefficients coefficients(const FixedBlur& op, const PlaneFormat& format);
Coefficients coefficients(const CoarseBlur& op, const PlaneFormat& format);
Coefficients coefficients(const Separable& op, const PlaneFormat& format);
Coefficients coefficients(const Convolve& op, const PlaneFormat& format);
Coefficients coefficients(const Sharpen& op, const PlaneFormat& format);
Coefficients coefficients(const Laplacian& op, const PlaneFormat& format);

template <typename OpWithoutCoefficients>
Coefficients coefficients(const OpWithoutCoefficients& /*op*/, const PlaneFormat& /*format*/) {
  return {};
}

/// Fails if the build holds no code for the current GPU.
cudaError_t probe_kernels();

}  // namespace cufilters::cuda
