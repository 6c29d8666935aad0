// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/runtime/device.h"

#include <utility>

#include "cuda/runtime/backend.h"
#include "cuda/runtime/context.h"
#include "cuda/runtime/handles.h"
#include "cuda/runtime/requirements.h"

namespace cufilters::cuda {
namespace {

class CudaEvent final : public Event {
 public:
  CudaEvent(std::shared_ptr<Context> context, Timing timing)
      : context_(std::move(context)), event_(create_event(context_, timing == Timing::on)) {}

  static cudaEvent_t native(const Event& event) {
    return static_cast<const CudaEvent&>(event).event_.get();
  }

  bool reached() const override { return is_reached(*context_, event_); }
  void wait() const override { wait_for(*context_, event_); }

  std::chrono::nanoseconds since(const Event& start) const override {
    float milliseconds = 0;
    call(*context_, "read a timer",
         [&] { return cudaEventElapsedTime(&milliseconds, native(start), event_.get()); });
    return std::chrono::round<std::chrono::nanoseconds>(
        std::chrono::duration<double, std::milli>(milliseconds));
  }

 private:
  std::shared_ptr<Context> context_;
  EventHandle event_;
};

class CudaStream final : public Stream {
 public:
  explicit CudaStream(std::shared_ptr<Context> context) : context_(std::move(context)) {}

  cudaStream_t native() const { return stream_.get(); }

  void upload(std::uint8_t* device, const std::uint8_t* pinned, std::size_t bytes) override {
    call(*context_, "upload a frame",
         [&] { return cudaMemcpyAsync(device, pinned, bytes, cudaMemcpyHostToDevice, native()); });
  }

  void download(std::uint8_t* pinned, const std::uint8_t* device, std::size_t bytes) override {
    call(*context_, "download a frame",
         [&] { return cudaMemcpyAsync(pinned, device, bytes, cudaMemcpyDeviceToHost, native()); });
  }

  void record(Event& event) override { record_on(native(), event); }

  void follow(const Event& event) override {
    call(*context_, "order its work",
         [&] { return cudaStreamWaitEvent(native(), CudaEvent::native(event)); });
  }

  void follow_foreign(void* native_stream) override {
    record_on(static_cast<cudaStream_t>(native_stream), foreign_work_);
    follow(foreign_work_);
  }

  void lead_foreign(void* native_stream, const Event& event) override {
    call(*context_, "order its work", [&] {
      return cudaStreamWaitEvent(static_cast<cudaStream_t>(native_stream),
                                 CudaEvent::native(event));
    });
  }

  void finish() override {
    call(*context_, "finish its work", [&] { return cudaStreamSynchronize(native()); });
  }

  std::unique_ptr<Backend> make_backend() override {
    return cuda::make_backend(context_, native());
  }

 private:
  void record_on(cudaStream_t stream, Event& event) {
    call(*context_, "record an event",
         [&] { return cudaEventRecord(CudaEvent::native(event), stream); });
  }

  std::shared_ptr<Context> context_;
  CudaEvent foreign_work_{context_, Timing::off};
  StreamHandle stream_ = create_stream(context_);
};

class CudaDevice final : public Device {
 public:
  explicit CudaDevice(std::shared_ptr<Context> context) : context_(std::move(context)) {}

  const void* context() const override { return context_->handle(); }

  Allocation allocate(std::size_t bytes) override { return allocate_device(context_, bytes); }

  Allocation allocate_pinned(std::size_t bytes) override {
    return cuda::allocate_pinned(context_, bytes);
  }

  std::unique_ptr<Stream> make_stream() override { return std::make_unique<CudaStream>(context_); }

  std::unique_ptr<Event> make_event(Timing timing) override {
    return std::make_unique<CudaEvent>(context_, timing);
  }

 private:
  std::shared_ptr<Context> context_;
};

}  // namespace

std::shared_ptr<Device> open_device(std::shared_ptr<Context> context) {
  require_kernels(*context);
  return std::make_shared<CudaDevice>(std::move(context));
}

void* native_stream(Stream& stream) {
  return static_cast<CudaStream&>(stream).native();
}

}  // namespace cufilters::cuda
