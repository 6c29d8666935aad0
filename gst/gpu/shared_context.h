// SPDX-License-Identifier: LGPL-2.1-or-later
// The GstCudaContext that a pipeline's elements have in common.
#pragma once

#include <gst/cuda/gstcudacontext.h>
#include <gst/gst.h>

#include "cuda/runtime/device.h"
#include "gst/gpu/process_context.h"

namespace cufilters::gst {

class SharedContext final : public cuda::Context {
 public:
  /// Asks the neighbours, then the application, and else announces the process's context.
  SharedContext(GstElement* element, int device_id);

  GstCudaContext* get() const { return context_.get(); }

  const void* handle() const override;
  bool push() noexcept override;
  void pop() noexcept override;
  void warn(const char* message) noexcept override;

 private:
  /// Takes the offered context if it is on the wanted GPU.
  bool adopt(GstElement* element, GstContext* offered, int device_id);
  void announce(GstElement* element, int device_id);

  CudaContextRef context_{nullptr, gst_object_unref};
};

}  // namespace cufilters::gst
