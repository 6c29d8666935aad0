// SPDX-License-Identifier: LGPL-2.1-or-later
// Ownership of GStreamer's reference-counted types.
#pragma once

#include <gst/gst.h>

#include <memory>

namespace cufilters::gst {

struct Unref {
  void operator()(GstBuffer* buffer) const { gst_buffer_unref(buffer); }
  void operator()(GstCaps* caps) const { gst_caps_unref(caps); }
  void operator()(GstContext* context) const { gst_context_unref(context); }
  void operator()(GstEvent* event) const { gst_event_unref(event); }
  void operator()(GstMapInfo* map) const { gst_memory_unmap(map->memory, map); }
  void operator()(GstMemory* memory) const { gst_memory_unref(memory); }
  void operator()(GstQuery* query) const { gst_query_unref(query); }
  void operator()(GstStructure* structure) const { gst_structure_free(structure); }
  void operator()(gchar* text) const { g_free(text); }
  /// Any GstObject.
  template <typename Object>
  void operator()(Object* object) const {
    gst_object_unref(object);
  }
};

template <typename T>
using Ref = std::unique_ptr<T, Unref>;

}  // namespace cufilters::gst
