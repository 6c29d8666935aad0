// SPDX-License-Identifier: LGPL-2.1-or-later
// The GPU as a pipeline shares it. The build picks the file that implements this: cuda_gpu.cpp,
// absent_gpu.cpp, or a simulation in the tests.
#pragma once

#include <gst/gst.h>

#include <memory>
#include <optional>

#include "core/plan/device.h"
#include "gst/gpu/texture_interop.h"
#include "gst/support/refs.h"

namespace cufilters::gst {

/// How the device reaches GStreamer's CUDAMemory.
struct CudaAccess {
  GstMapFlags flag;     // that asks a mapping for the device's address
  void* native_stream;  // where others may have queued work on it, for Stream::follow_foreign
  bool uploads;         // a mapping copies it from the host first
};

struct GpuIdentity {
  int device_id;
  bool in_primary_context;
  bool is_integrated;  // as a Jetson's is
};

class Gpu {
 public:
  virtual ~Gpu() = default;

  virtual std::shared_ptr<Device> device() const = 0;
  virtual GpuIdentity identity() const = 0;
  virtual bool answer_context_query(GstQuery* query) const = 0;
  virtual Ref<GstBufferPool> make_cuda_pool() const = 0;
  /// Whether it is a pool of this context's CUDAMemory that names a stream, as from 1.24 on.
  virtual bool has_cuda_stream(GstBufferPool* pool) const = 0;
  /// Nothing unless the memory is CUDAMemory of this GPU's context.
  virtual std::optional<CudaAccess> cuda_access(GstMemory* memory) const = 0;
  /// It queues its copies on the stream, which is device()'s, and must not outlive that.
  virtual std::unique_ptr<TextureInterop> make_texture_interop(Stream& stream) const = 0;
};

/// Joins the pipeline's CUDA context, or takes the process's and announces it. `device_id` -1 takes
/// any GPU. Throws std::runtime_error with the reason if none works.
std::unique_ptr<Gpu> open_gpu(GstElement* element, int device_id);

/// If the query is for a CUDA context, answers it with the one that open_gpu would take.
bool offer_gpu(GstElement* element, int device_id, GstQuery* query);

bool built_with_cuda_memory();

}  // namespace cufilters::gst
