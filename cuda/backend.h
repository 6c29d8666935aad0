// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <vector>

#include "core/backend.h"
#include "cuda/workspace.h"

namespace cufilters::cuda {

/// Frames lie in device memory, with positive strides and each sample at a multiple of its size.
class CudaBackend final : public Backend {
 public:
  CudaBackend(std::shared_ptr<Context> context, cudaStream_t stream);

 private:
  void on_new_plan() override;
  void run_pass(int plane, const Op& op, const Pass& pass) override;

  std::shared_ptr<Context> context_;
  cudaStream_t stream_;
  std::vector<GrowingBuffer> coefficients_;  // one for each plane
  Workspace workspace_;
};

}  // namespace cufilters::cuda
