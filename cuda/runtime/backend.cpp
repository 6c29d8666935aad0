// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/runtime/backend.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <variant>

#include "cuda/runtime/kernel.h"

namespace cufilters::cuda {
namespace {

/// Whether the later steps need nothing from the first, nor from the last frame.
bool has_independent_planes(const Plan& plan) {
  const auto is_source = [](PlaneId id) { return id.in == PlaneId::In::source; };
  return plan.steps.size() > 1 &&
         std::all_of(plan.steps.begin() + 1, plan.steps.end(), [&](const Step& step) {
           return std::ranges::all_of(step.inputs, is_source) &&
                  !std::holds_alternative<Enhance>(step.op);
         });
}

}  // namespace

CudaBackend::CudaBackend(std::shared_ptr<Context> context, cudaStream_t stream)
    : context_(std::move(context)),
      stream_(stream),
      scratch_(context_),
      rectangles_(context_),
      workspace_(context_),
      side_workspace_(context_),
      uploader_(context_, stream) {}

void CudaBackend::on_new_plan() {
  const bool side_by_side = has_independent_planes(plan()) && !plan().changes_nothing();
  planes_side_by_side_ = false;  // in case the stream cannot be made
  if (side_by_side && !side_stream_) side_stream_ = std::make_unique<SideStream>(context_, stream_);
  planes_side_by_side_ = side_by_side;
  for (std::size_t index = 0; index < plan().steps.size(); ++index) {
    if (index == coefficients_.size()) coefficients_.emplace_back(context_);
    const Step& step = plan().steps[index];
    const Coefficients words = std::visit(
        [&](const auto& op) { return coefficients(op, plan().format_of(step.target)); }, step.op);
    if (words.empty()) continue;
    // Rounding up spares a rising sigma an allocation at each step.
    auto* on_device = coefficients_[index].reserve<std::uint32_t>(std::bit_ceil(words.size()));
    uploader_.upload(on_device, std::as_bytes(std::span(words)), "upload coefficients");
  }
}

std::uint8_t* CudaBackend::reserve_scratch(std::size_t bytes) {
  return scratch_.reserve<std::uint8_t>(bytes);
}

std::span<const Rectangle> CudaBackend::place_rectangles(std::span<const Rectangle> rectangles) {
  auto* on_device = rectangles_.reserve<Rectangle>(kMostRectangles);
  if (!std::ranges::equal(rectangles, uploaded_rectangles_)) {
    uploaded_rectangles_.clear();
    uploader_.upload(on_device, std::as_bytes(rectangles), "upload rectangles");
    uploaded_rectangles_.reserve(kMostRectangles);
    uploaded_rectangles_.assign(rectangles.begin(), rectangles.end());
  }
  return {on_device, rectangles.size()};
}

void CudaBackend::begin_steps() {
  if (planes_side_by_side_) side_stream_->fork();
}

void CudaBackend::end_steps() {
  if (planes_side_by_side_) side_stream_->join();
}

void CudaBackend::abandon_steps() noexcept {
  if (planes_side_by_side_) side_stream_->drain();
}

void CudaBackend::run_pass(int step, const Op& op, const Pass& pass, Inputs inputs) {
  const Current current(*context_);
  current.require();
  const bool aside = planes_side_by_side_ && step > 0;
  const Launch with{pass, inputs, aside ? side_stream_->native() : stream_,
                    coefficients_[step].data(), aside ? side_workspace_ : workspace_};
  std::visit([&](const auto& typed_op) { launch(typed_op, with); }, op);
}

}  // namespace cufilters::cuda
