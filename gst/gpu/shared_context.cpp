// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/gpu/shared_context.h"

#include <gst/base/gstbasetransform.h>
#include <gst/cuda/gstcudautils.h>

#include <algorithm>
#include <stdexcept>

#include "gst/log.h"
#include "gst/refs.h"

namespace cufilters::gst {

// These are gst_cuda_ensure_element_context's steps. That function wants the element's set_context
// to write its result, from any thread, with no lock that the element could safely take.
SharedContext::SharedContext(GstElement* element, int device_id) {
  if (adopt_own(element, device_id) ||
      adopt_from_peer(element, GST_BASE_TRANSFORM_SRC_PAD(element), device_id) ||
      adopt_from_peer(element, GST_BASE_TRANSFORM_SINK_PAD(element), device_id)) {
    return;
  }
  gst_element_post_message(
      element, gst_message_new_need_context(GST_OBJECT_CAST(element), GST_CUDA_CONTEXT_TYPE));
  if (!adopt_own(element, device_id)) create(element, device_id);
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

bool SharedContext::adopt_own(GstElement* element, int device_id) {
  const Ref<GstContext> own(gst_element_get_context(element, GST_CUDA_CONTEXT_TYPE));
  return adopt(element, own.get(), device_id);
}

bool SharedContext::adopt_from_peer(GstElement* element, GstPad* pad, int device_id) {
  const Ref<GstQuery> query(gst_query_new_context(GST_CUDA_CONTEXT_TYPE));
  if (gst_pad_peer_query(pad, query.get()) == FALSE) return false;
  GstContext* offered = nullptr;
  gst_query_parse_context(query.get(), &offered);
  return adopt(element, offered, device_id);
}

void SharedContext::create(GstElement* element, int device_id) {
  context_.reset(gst_cuda_context_new(std::max(device_id, 0)));
  if (!context_) throw std::runtime_error("CUDA could not create a context");
  Ref<GstContext> announced(gst_context_new_cuda_context(get()));
  gst_element_set_context(element, announced.get());
  gst_element_post_message(
      element, gst_message_new_have_context(GST_OBJECT_CAST(element), announced.release()));
}

}  // namespace cufilters::gst
