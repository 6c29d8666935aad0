// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/runtime/backend.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <variant>
#include <vector>

#include "cuda/runtime/kernel.h"
#include "cuda/runtime/requirements.h"
#include "cuda/runtime/small_upload.h"

namespace cufilters::cuda {
namespace {

class CudaBackend final : public Backend {
 public:
  CudaBackend(std::shared_ptr<Context> context, cudaStream_t stream)
      : context_(std::move(context)), stream_(stream) {
    workspace_.is_hopper_or_later = side_workspace_.is_hopper_or_later =
        runs_hopper_code(*context_);
  }

  Allocation allocate(std::size_t bytes) override { return allocate_device(context_, bytes); }

  void begin_picture() override { workspace_.has_launched = side_workspace_.has_launched = false; }

  void run(const Op& op, const Pass& pass, Place place) override {
    const Current current(*context_);
    current.require();
    if (place.step >= std::ssize(steps_)) steps_.resize(place.step + 1);
    const Launch with{pass,
                      place.aside ? side_stream_.get() : stream_,
                      *this,
                      place.aside ? side_workspace_ : workspace_,
                      steps_[place.step],
                      uploader_};
    std::visit([&](const auto& typed_op) { launch(typed_op, with); }, op);
  }

  void forget_steps() override {
    for (StepMemory& step : steps_) step.coefficients = nullptr;
  }

  Allocation allocate_readable(std::size_t bytes) override {
    return allocate_pinned(context_, bytes);
  }

  void clear(std::uint8_t* memory, std::size_t bytes) override {
    call(*context_, "clear device memory",
         [&] { return cudaMemsetAsync(memory, 0, bytes, stream_); });
  }

  const std::uint8_t* supply(int field, std::span<const std::byte> bytes) override {
    const std::size_t room = std::bit_ceil(std::max(bytes.size(), kUsualSupplyBytes));
    auto& [buffer, uploaded] = supplies_.at(field);
    // A buffer that fails to grow has lost what it held.
    if (!std::ranges::equal(bytes, uploaded)) uploaded.clear();
    std::uint8_t* memory = buffer.reserve(*this, room);
    if (uploaded.empty()) {
      upload_regions(memory, bytes);
      uploaded.reserve(room);
      uploaded.assign(bytes.begin(), bytes.end());
    }
    return memory;
  }

  void fork() override {
    if (!ordering_) ordering_ = create_event(context_);
    if (!side_stream_) side_stream_ = create_stream(context_);
    order(stream_, side_stream_.get());
  }

  void join() override { order(side_stream_.get(), stream_); }

  void abandon() noexcept override {
    if (!side_stream_) return;
    release(*context_, "finish its work",
            [&] { return cudaStreamSynchronize(side_stream_.get()); });
  }

 private:
  void upload_regions(std::uint8_t* memory, std::span<const std::byte> bytes) {
    constexpr const char* kAction = "upload rectangles";
    if (bytes.size() > kMostSmallUpload) return uploader_.upload(memory, bytes, stream_, kAction);
    call(*context_, kAction, [&] { return queue_small_upload(memory, bytes, stream_); });
    workspace_.has_launched = true;
  }

  void order(cudaStream_t earlier, cudaStream_t later) {
    call(*context_, "order its work", [&] {
      const cudaError_t recorded = cudaEventRecord(ordering_.get(), earlier);
      return recorded == cudaSuccess ? cudaStreamWaitEvent(later, ordering_.get()) : recorded;
    });
  }

  struct Supply {
    GrowingBuffer buffer;
    std::vector<std::byte> uploaded;
  };

  std::shared_ptr<Context> context_;
  cudaStream_t stream_;
  std::vector<StepMemory> steps_;
  std::array<Supply, 2> supplies_;
  Workspace workspace_;
  Workspace side_workspace_;
  EventHandle ordering_;
  StreamHandle side_stream_;  // a small kernel mostly waits, so two at once save time
  Uploader uploader_{context_, stream_};
};

}  // namespace

std::unique_ptr<Backend> make_backend(std::shared_ptr<Context> context, cudaStream_t stream) {
  return std::make_unique<CudaBackend>(std::move(context), stream);
}

}  // namespace cufilters::cuda
