// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/gpu/process_context.h"

#include <dlfcn.h>

#include <map>
#include <mutex>
#include <stdexcept>
#include <string>

namespace cufilters::gst {
namespace {

/// The plugin must load where there is no driver, so it cannot link to one.
template <typename Function>
Function* from_driver(const char* name) {
  static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
  void* function = driver != nullptr ? dlsym(driver, name) : nullptr;
  if (function == nullptr) throw std::runtime_error(std::string("the NVIDIA driver lacks ") + name);
  return reinterpret_cast<Function*>(function);
}

void require_success(CUresult result) {
  if (result == CUDA_SUCCESS) return;
  const char* cause = nullptr;
  from_driver<CUresult(CUresult, const char**)>("cuGetErrorString")(result, &cause);
  throw std::runtime_error(std::string("CUDA could not create a context: ") +
                           (cause != nullptr ? cause : "unknown error"));
}

/// Keeps alive the context that every user of CUDA's runtime in the process shares. It leaves the
/// thread's current context alone, which cudaSetDevice would replace.
struct PrimaryContext {
  explicit PrimaryContext(int device_id) {
    require_success(from_driver<CUresult(CUdevice*, int)>("cuDeviceGet")(&device, device_id));
    require_success(
        from_driver<CUresult(CUcontext*, CUdevice)>("cuDevicePrimaryCtxRetain")(&handle, device));
  }
  PrimaryContext(const PrimaryContext&) = delete;
  PrimaryContext& operator=(const PrimaryContext&) = delete;
  ~PrimaryContext() { release(device); }

  CUresult (*release)(CUdevice) = from_driver<CUresult(CUdevice)>("cuDevicePrimaryCtxRelease_v2");
  CUdevice device = 0;
  CUcontext handle = nullptr;
};

struct Known {
  std::mutex mutex;
  std::map<int, GWeakRef> by_device_id;
};

Ref<GstCudaContext> wrap_primary_context(int device_id) {
  auto primary = std::make_unique<PrimaryContext>(device_id);
  Ref<GstCudaContext> wrapper(gst_cuda_context_new_wrapped(primary->handle, primary->device));
  if (!wrapper) throw std::runtime_error("GStreamer could not take CUDA's primary context");
  g_object_set_data_full(G_OBJECT(wrapper.get()), "cufilters-primary-context", primary.release(),
                         [](gpointer held) { delete static_cast<PrimaryContext*>(held); });
  return wrapper;
}

}  // namespace

Ref<GstCudaContext> process_context(int device_id) {
  // Never freed: a context that outlives the statics would clear its weak reference.
  static Known& known = *new Known;
  const std::scoped_lock lock(known.mutex);
  GWeakRef& weak = known.by_device_id[device_id];
  Ref<GstCudaContext> context(static_cast<GstCudaContext*>(g_weak_ref_get(&weak)));
  if (!context) {
    context = wrap_primary_context(device_id);
    g_weak_ref_set(&weak, context.get());
  }
  return context;
}

GpuIdentity identity_of(GstCudaContext* context) {
  guint number = 0;
  g_object_get(context, "cuda-device-id", &number, nullptr);
  const auto device_id = static_cast<int>(number);
  const PrimaryContext primary(device_id);
  int integrated = 0;
  require_success(from_driver<CUresult(int*, CUdevice_attribute, CUdevice)>("cuDeviceGetAttribute")(
      &integrated, CU_DEVICE_ATTRIBUTE_INTEGRATED, primary.device));
  return {device_id, primary.handle == gst_cuda_context_get_handle(context), integrated != 0};
}

}  // namespace cufilters::gst
