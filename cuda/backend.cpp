// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/backend.h"

#include <bit>
#include <utility>
#include <variant>

#include "cuda/kernels.h"

namespace cufilters::cuda {

CudaBackend::CudaBackend(std::shared_ptr<Context> context, cudaStream_t stream)
    : context_(std::move(context)), stream_(stream), scratch_(context_), workspace_(context_) {}

void CudaBackend::on_new_plan() {
  for (std::size_t index = 0; index < plan().steps.size(); ++index) {
    if (index == coefficients_.size()) coefficients_.emplace_back(context_);
    const Step& step = plan().steps[index];
    const Coefficients words = std::visit(
        [&](const auto& op) { return coefficients(op, plan().format_of(step.target)); }, step.op);
    if (words.empty()) continue;
    // Rounding up spares a rising sigma an allocation at each step.
    auto* on_device = coefficients_[index].reserve<std::uint32_t>(std::bit_ceil(words.size()));
    // The copy queues behind the old plan's kernels, and has read `words` when the call returns.
    call(*context_, "upload coefficients", [&] {
      return cudaMemcpyAsync(on_device, words.data(), words.size() * sizeof(words[0]),
                             cudaMemcpyHostToDevice, stream_);
    });
  }
}

std::uint8_t* CudaBackend::reserve_scratch(std::size_t bytes) {
  return scratch_.reserve<std::uint8_t>(bytes);
}

void CudaBackend::run_pass(int step, const Op& op, const Pass& pass, Inputs inputs) {
  const Current current(*context_);
  current.require();
  const Launch with{pass, inputs, stream_, coefficients_[step].data(), workspace_};
  std::visit([&](const auto& typed_op) { launch(typed_op, with); }, op);
}

}  // namespace cufilters::cuda
