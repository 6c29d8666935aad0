// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/backend.h"

#include <bit>
#include <utility>
#include <variant>

#include "cuda/kernels.h"

namespace cufilters::cuda {

CudaBackend::CudaBackend(std::shared_ptr<Context> context, cudaStream_t stream)
    : context_(std::move(context)), stream_(stream), workspace_(context_) {
  for (int plane = 0; plane < kMaxPlanes; ++plane) coefficients_.emplace_back(context_);
}

void CudaBackend::on_new_plan() {
  const Format& format = plan().format;
  for (int plane = 0; plane < format.plane_count; ++plane) {
    const Coefficients words =
        std::visit([&](const auto& op) { return coefficients(op, format.planes[plane]); },
                   plan().steps[plane].op);
    if (words.empty()) continue;
    // Rounding up spares a rising sigma an allocation at each step.
    auto* on_device = coefficients_[plane].reserve<std::uint32_t>(std::bit_ceil(words.size()));
    // The copy queues behind the old plan's kernels, and has read `words` when the call returns.
    call(*context_, "upload coefficients", [&] {
      return cudaMemcpyAsync(on_device, words.data(), words.size() * sizeof(words[0]),
                             cudaMemcpyHostToDevice, stream_);
    });
  }
}

void CudaBackend::run_pass(int plane, const Op& op, const Pass& pass) {
  const Current current(*context_);
  current.require();
  const Launch with{pass, stream_, coefficients_[plane].data(), workspace_};
  std::visit([&](const auto& typed_op) { launch(typed_op, with); }, op);
}

}  // namespace cufilters::cuda
