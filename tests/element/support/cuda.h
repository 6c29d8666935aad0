// SPDX-License-Identifier: LGPL-2.1-or-later
// CUDA as an application uses it beside GStreamer. Failures are exceptions.
#pragma once

#include <cuda_runtime_api.h>
#include <gst/cuda/gstcudabufferpool.h>
#include <gst/cuda/gstcudaloader.h>
#include <gst/cuda/gstcudautils.h>

#include <memory>
#include <stdexcept>
#include <string>

#include "tests/element/support/owned.h"

namespace cufilters::test {

inline void require(cudaError_t result) {
  if (result != cudaSuccess) throw std::runtime_error(cudaGetErrorString(result));
}

inline void require(CUresult result) {
  if (result != CUDA_SUCCESS) throw std::runtime_error("CUDA error " + std::to_string(result));
}

using CudaContext = std::unique_ptr<GstCudaContext, void (*)(gpointer)>;

inline CudaContext cuda_context_in(const GstContext* context) {
  GstCudaContext* found = nullptr;
  gst_structure_get(gst_context_get_structure(context), GST_CUDA_CONTEXT_TYPE,
                    GST_TYPE_CUDA_CONTEXT, &found, nullptr);
  return {found, gst_object_unref};
}

inline CUcontext current_context() {
  CUcontext current = nullptr;
  if (CuCtxPopCurrent(&current) != CUDA_SUCCESS) return nullptr;
  require(CuCtxPushCurrent(current));
  return current;
}

/// The context that CUDA's runtime makes for a program.
inline CudaContext wrap_primary_context() {
  require(cudaSetDevice(0));
  return {gst_cuda_context_new_wrapped(current_context(), 0), gst_object_unref};
}

/// A new one, as GStreamer's own elements make.
inline CudaContext separate_context() {
  if (gst_cuda_load_library() == FALSE) throw std::runtime_error("there is no driver");
  return {gst_cuda_context_new(0), gst_object_unref};
}

/// Keeps a context current for a scope.
class Pushed {
 public:
  explicit Pushed(const CudaContext& context) {
    require(CuCtxPushCurrent(static_cast<CUcontext>(gst_cuda_context_get_handle(context.get()))));
  }
  Pushed(const Pushed&) = delete;
  Pushed& operator=(const Pushed&) = delete;
  ~Pushed() { gst_cuda_context_pop(nullptr); }
};

}  // namespace cufilters::test
