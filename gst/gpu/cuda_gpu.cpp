// SPDX-License-Identifier: LGPL-2.1-or-later
#include <gst/cuda/gstcudabufferpool.h>
#include <gst/cuda/gstcudaloader.h>
#include <gst/cuda/gstcudamemory.h>
#include <gst/cuda/gstcudautils.h>

#include <stdexcept>

#include "cuda/device.h"
#include "gst/gpu/cuda_interop.h"
#include "gst/gpu/gpu.h"
#include "gst/gpu/shared_context.h"

namespace cufilters::gst {
namespace {

class MappedCudaMemory final : public CudaMapping {
 public:
  MappedCudaMemory(GstMemory* memory, GstMapFlags access)
      : uploaded_(GST_MEMORY_FLAG_IS_SET(memory, GST_CUDA_MEMORY_TRANSFER_NEED_UPLOAD)) {
    if (gst_memory_map(memory, &map_, static_cast<GstMapFlags>(access | GST_MAP_CUDA)) == FALSE) {
      throw std::runtime_error("A frame in CUDAMemory could not be mapped");
    }
  }
  MappedCudaMemory(const MappedCudaMemory&) = delete;
  MappedCudaMemory& operator=(const MappedCudaMemory&) = delete;
  ~MappedCudaMemory() override { gst_memory_unmap(map_.memory, &map_); }

  std::uint8_t* data() const override { return map_.data; }
  bool uploaded() const override { return uploaded_; }

  void* native_stream() const override {
#if GST_CHECK_VERSION(1, 24, 0)
    return gst_cuda_stream_get_handle(
        gst_cuda_memory_get_stream(GST_CUDA_MEMORY_CAST(map_.memory)));
#else
    return nullptr;
#endif
  }

 private:
  bool uploaded_;
  GstMapInfo map_{};
};

class CudaGpu final : public Gpu {
 public:
  CudaGpu(GstElement* element, int device_id)
      : element_(element),
        context_(std::make_shared<SharedContext>(element, device_id)),
        device_(cuda::open_device(context_)) {}

  std::shared_ptr<Device> device() const override { return device_; }

  bool answer_context_query(GstQuery* query) const override {
    return gst_cuda_handle_context_query(element_, query, context_->get()) != FALSE;
  }

  Ref<GstBufferPool> make_cuda_pool() const override {
    return Ref<GstBufferPool>(gst_cuda_buffer_pool_new(context_->get()));
  }

  std::unique_ptr<CudaMapping> map_cuda(GstMemory* memory, GstMapFlags access) const override {
    if (gst_is_cuda_memory(memory) == FALSE ||
        gst_cuda_context_get_handle(GST_CUDA_MEMORY_CAST(memory)->context) != context_->handle()) {
      return nullptr;
    }
    return std::make_unique<MappedCudaMemory>(memory, access);
  }

  std::unique_ptr<TextureInterop> make_texture_interop(Stream& stream) const override {
    return make_cuda_interop(context_, stream);
  }

 private:
  GstElement* element_;
  std::shared_ptr<SharedContext> context_;
  std::shared_ptr<Device> device_;
};

}  // namespace

std::unique_ptr<Gpu> open_gpu(GstElement* element, int device_id) {
  // This comes first: it names the cause, and GStreamer 1.22 hangs on a second failed start.
  cuda::require_gpu(device_id);
  if (gst_cuda_load_library() == FALSE) {
    throw std::runtime_error("GStreamer could not load the NVIDIA driver's library");
  }
  gst_cuda_memory_init_once();
  return std::make_unique<CudaGpu>(element, device_id);
}

bool built_with_cuda_memory() {
  return true;
}

}  // namespace cufilters::gst
