// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <span>
#include <vector>

#include "core/plan/backend.h"
#include "cuda/runtime/side_stream.h"
#include "cuda/runtime/uploader.h"
#include "cuda/workspace.h"

namespace cufilters::cuda {

/// Frames lie in device memory, with positive strides and each sample at a multiple of its size.
class CudaBackend final : public Backend {
 public:
  CudaBackend(std::shared_ptr<Context> context, cudaStream_t stream);

 private:
  void on_new_plan() override;
  std::uint8_t* reserve_scratch(std::size_t bytes) override;
  std::span<const Rectangle> place_rectangles(std::span<const Rectangle> rectangles) override;
  void begin_steps() override;
  void end_steps() override;
  void abandon_steps() noexcept override;
  void run_pass(int step, const Op& op, const Pass& pass, Inputs inputs) override;

  std::shared_ptr<Context> context_;
  cudaStream_t stream_;
  std::vector<GrowingBuffer> coefficients_;  // one for each step
  GrowingBuffer scratch_;
  GrowingBuffer rectangles_;
  std::vector<Rectangle> uploaded_rectangles_;
  Workspace workspace_;
  // The planes after the first run beside it, if they can. A small kernel mostly waits.
  bool planes_side_by_side_ = false;
  std::unique_ptr<SideStream> side_stream_;
  Workspace side_workspace_;
  Uploader uploader_;
};

}  // namespace cufilters::cuda
