// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/gpu/shared_context.h"

#include <gst/cuda/gstcudautils.h>

#include <algorithm>

#include "gst/support/context_search.h"
#include "gst/support/log.h"
#include "gst/support/refs.h"

namespace cufilters::gst {

SharedContext::SharedContext(GstElement* element, int device_id) {
  const auto on_wanted_gpu = [&](GstContext* offered) {
    return adopt(element, offered, device_id);
  };
  const bool found = search_for_context(element, GST_CUDA_CONTEXT_TYPE, on_wanted_gpu);
  if (!found) announce(element, std::max(device_id, 0));
  GST_INFO_OBJECT(element, "CUDA context: %" GST_PTR_FORMAT " (%s)", static_cast<void*>(get()),
                  found ? "the pipeline's or the application's"
                        : "the GPU's primary one, since none was offered");
}

const void* SharedContext::handle() const {
  return gst_cuda_context_get_handle(get());
}

bool SharedContext::push() noexcept {
  return gst_cuda_context_push(get()) != FALSE;
}

void SharedContext::pop() noexcept {
  if (gst_cuda_context_pop(nullptr) == FALSE) warn("CUDA could not leave its context");
}

void SharedContext::warn(const char* message) noexcept {
  GST_WARNING_OBJECT(get(), "%s", message);
}

bool SharedContext::adopt(GstElement* element, GstContext* offered, int device_id) {
  GstCudaContext* found = nullptr;
  gst_cuda_handle_set_context(element, offered, device_id, &found);
  context_.reset(found);
  return found != nullptr;
}

void SharedContext::announce(GstElement* element, int device_id) {
  context_ = process_context(device_id);
  Ref<GstContext> announced(gst_context_new_cuda_context(get()));
  gst_element_set_context(element, announced.get());
  gst_element_post_message(
      element, gst_message_new_have_context(GST_OBJECT_CAST(element), announced.release()));
}

}  // namespace cufilters::gst
