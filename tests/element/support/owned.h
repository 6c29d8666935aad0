// SPDX-License-Identifier: LGPL-2.1-or-later
// Ownership of GStreamer's reference-counted types.
#pragma once

#include <gst/gst.h>

#include <memory>

namespace cufilters::test {

struct Release {
  void operator()(GstBuffer* buffer) const { gst_buffer_unref(buffer); }
  void operator()(GstCaps* caps) const { gst_caps_unref(caps); }
  void operator()(GstContext* context) const { gst_context_unref(context); }
  void operator()(GstMessage* message) const { gst_message_unref(message); }
  void operator()(GstQuery* query) const { gst_query_unref(query); }
  void operator()(GstSample* sample) const { gst_sample_unref(sample); }
  void operator()(GstStructure* structure) const { gst_structure_free(structure); }
  void operator()(GError* error) const { g_error_free(error); }
  void operator()(gchar* text) const { g_free(text); }

  void operator()(GstBufferPool* pool) const { gst_object_unref(pool); }
  void operator()(GstBus* bus) const { gst_object_unref(bus); }
  void operator()(GstControlSource* source) const { gst_object_unref(source); }
  void operator()(GstElement* element) const { gst_object_unref(element); }
  void operator()(GstPad* pad) const { gst_object_unref(pad); }
};

template <typename T>
using Owned = std::unique_ptr<T, Release>;

using Buffer = Owned<GstBuffer>;

/// A second reference to the same buffer.
inline Buffer share(const Buffer& buffer) {
  return Buffer(gst_buffer_ref(buffer.get()));
}

}  // namespace cufilters::test
