// SPDX-License-Identifier: LGPL-2.1-or-later
#include <gst/cuda/gstcudabufferpool.h>
#include <gst/cuda/gstcudaloader.h>
#include <gst/cuda/gstcudamemory.h>
#include <gst/cuda/gstcudautils.h>

#include <algorithm>
#include <stdexcept>

#include "cuda/runtime/device.h"
#include "cuda/runtime/requirements.h"
#include "gst/gpu/cuda_interop.h"
#include "gst/gpu/gpu.h"
#include "gst/gpu/process_context.h"
#include "gst/support/context_search.h"
#include "gst/support/log.h"

namespace cufilters::gst {
namespace {

void* stream_of([[maybe_unused]] GstMemory* memory) {
#if GST_CHECK_VERSION(1, 24, 0)
  return gst_cuda_stream_get_handle(gst_cuda_memory_get_stream(GST_CUDA_MEMORY_CAST(memory)));
#else
  return nullptr;
#endif
}

bool names_stream([[maybe_unused]] GstStructure* pool_config) {
#if GST_CHECK_VERSION(1, 24, 0)
  GstCudaStream* stream = gst_buffer_pool_config_get_cuda_stream(pool_config);
  const bool is_named = stream != nullptr;
  gst_clear_cuda_stream(&stream);
  return is_named;
#else
  return false;
#endif
}

/// The GstCudaContext that a pipeline's elements have in common.
class SharedContext final : public cuda::Context {
 public:
  /// Asks the neighbours, then the application, and else announces the process's context.
  SharedContext(GstElement* element, int device_id) {
    const bool found = search_for_context(element, GST_CUDA_CONTEXT_TYPE, [&](GstContext* offered) {
      GstCudaContext* on_that_gpu = nullptr;
      gst_cuda_handle_set_context(element, offered, device_id, &on_that_gpu);
      context_.reset(on_that_gpu);
      return on_that_gpu != nullptr;
    });
    if (!found) announce(element, std::max(device_id, 0));
    GST_INFO_OBJECT(element, "CUDA context: %" GST_PTR_FORMAT " (%s)", static_cast<void*>(get()),
                    found ? "the pipeline's or the application's"
                          : "the GPU's primary one, since none was offered");
  }

  GstCudaContext* get() const { return context_.get(); }

  const void* handle() const override { return gst_cuda_context_get_handle(get()); }
  bool push() noexcept override { return gst_cuda_context_push(get()) != FALSE; }
  void pop() noexcept override {
    if (gst_cuda_context_pop(nullptr) == FALSE) warn("CUDA could not leave its context");
  }
  void warn(const char* message) noexcept override { GST_WARNING_OBJECT(get(), "%s", message); }

 private:
  void announce(GstElement* element, int device_id) {
    context_ = process_context(device_id);
    Ref<GstContext> announced(gst_context_new_cuda_context(get()));
    gst_element_set_context(element, announced.get());
    gst_element_post_message(
        element, gst_message_new_have_context(GST_OBJECT_CAST(element), announced.release()));
  }

  Ref<GstCudaContext> context_;
};

class CudaGpu final : public Gpu {
 public:
  CudaGpu(GstElement* element, int device_id)
      : element_(element),
        context_(std::make_shared<SharedContext>(element, device_id)),
        device_(cuda::open_device(context_)) {}

  std::shared_ptr<Device> device() const override { return device_; }

  GpuIdentity identity() const override { return identity_of(context_->get()); }

  bool answer_context_query(GstQuery* query) const override {
    return gst_cuda_handle_context_query(element_, query, context_->get()) != FALSE;
  }

  Ref<GstBufferPool> make_cuda_pool() const override {
    return Ref<GstBufferPool>(gst_cuda_buffer_pool_new(context_->get()));
  }

  bool has_cuda_stream(GstBufferPool* pool) const override {
    return GST_IS_CUDA_BUFFER_POOL(pool) &&
           gst_cuda_context_get_handle(GST_CUDA_BUFFER_POOL(pool)->context) == context_->handle() &&
           names_stream(Ref<GstStructure>(gst_buffer_pool_get_config(pool)).get());
  }

  std::optional<CudaAccess> cuda_access(GstMemory* memory) const override {
    if (gst_is_cuda_memory(memory) == FALSE ||
        gst_cuda_context_get_handle(GST_CUDA_MEMORY_CAST(memory)->context) != context_->handle()) {
      return std::nullopt;
    }
    return CudaAccess{static_cast<GstMapFlags>(GST_MAP_CUDA), stream_of(memory),
                      GST_MEMORY_FLAG_IS_SET(memory, GST_CUDA_MEMORY_TRANSFER_NEED_UPLOAD)};
  }

  std::unique_ptr<TextureInterop> make_texture_interop(Stream& stream) const override {
    return make_cuda_interop(context_, stream);
  }

 private:
  GstElement* element_;
  std::shared_ptr<SharedContext> context_;
  std::shared_ptr<Device> device_;
};

void start_cuda(int device_id) {
  // This comes first: it names the cause, and GStreamer 1.22 hangs on a second failed start.
  cuda::require_gpu(device_id);
  if (gst_cuda_load_library() == FALSE) {
    throw std::runtime_error("GStreamer could not load the NVIDIA driver's library");
  }
  gst_cuda_memory_init_once();
}

}  // namespace

std::unique_ptr<Gpu> open_gpu(GstElement* element, int device_id) {
  start_cuda(device_id);
  return std::make_unique<CudaGpu>(element, device_id);
}

bool offer_gpu(GstElement* element, int device_id, GstQuery* query) {
  const gchar* type = nullptr;
  gst_query_parse_context_type(query, &type);
  if (g_strcmp0(type, GST_CUDA_CONTEXT_TYPE) != 0) return false;
  try {
    start_cuda(device_id);
    const SharedContext context(element, device_id);
    return gst_cuda_handle_context_query(element, query, context.get()) != FALSE;
  } catch (const std::runtime_error& error) {
    // The element's own start reports that, if it matters.
    GST_INFO_OBJECT(element, "no CUDA context to offer: %s", error.what());
    return false;
  }
}

bool built_with_cuda_memory() {
  return true;
}

}  // namespace cufilters::gst
