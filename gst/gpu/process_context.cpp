// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/gpu/process_context.h"

#include <map>
#include <mutex>
#include <stdexcept>

#include "cuda/runtime/primary_context.h"

namespace cufilters::gst {
namespace {

struct Known {
  std::mutex mutex;
  std::map<int, GWeakRef> by_device_id;
};

CudaContextRef wrap_primary_context(int device_id) {
  auto primary = std::make_unique<cuda::PrimaryContext>(device_id);
  CudaContextRef wrapper(gst_cuda_context_new_wrapped(primary->handle(), primary->device()),
                         gst_object_unref);
  if (!wrapper) throw std::runtime_error("GStreamer could not take CUDA's primary context");
  g_object_set_data_full(G_OBJECT(wrapper.get()), "cufilters-primary-context", primary.release(),
                         [](gpointer held) { delete static_cast<cuda::PrimaryContext*>(held); });
  return wrapper;
}

}  // namespace

CudaContextRef process_context(int device_id) {
  // Never freed: a context that outlives the statics would clear its weak reference.
  static Known& known = *new Known;
  const std::scoped_lock lock(known.mutex);
  GWeakRef& weak = known.by_device_id[device_id];
  CudaContextRef context(static_cast<GstCudaContext*>(g_weak_ref_get(&weak)), gst_object_unref);
  if (!context) {
    context = wrap_primary_context(device_id);
    g_weak_ref_set(&weak, context.get());
  }
  return context;
}

}  // namespace cufilters::gst
