// SPDX-License-Identifier: LGPL-2.1-or-later
// What this folder's files share.
#pragma once

#include <gst/gl/gl.h>

#include <exception>
#include <stdexcept>

#include "gst/memory/memory.h"

namespace cufilters::gst {

/// A neighbour's, or else a new one on the pipeline's display. This starts OpenGL.
Ref<GstGLContext> pipeline_gl_context(GstElement* element);

/// Texels do not lie in rows, so this copies them to or from a frame in device memory.
std::unique_ptr<Route> make_texture_route(GpuSession& session, GstMapFlags access);

/// Runs the body where the context is current, and waits for it. Its exception is thrown here.
template <typename Body>
void on_gl_thread(GstGLContext* context, Body body) {
  struct Call {
    Body& body;
    std::exception_ptr failure;
  } call{body, nullptr};

  const auto run = [](GstGLContext* /*current*/, gpointer data) {
    Call& running = *static_cast<Call*>(data);
    try {
      running.body();
    } catch (...) {
      running.failure = std::current_exception();
    }
  };
  gst_gl_context_thread_add(context, run, &call);
  if (call.failure) std::rethrow_exception(call.failure);
}

/// Null unless the buffer has such a memory, and that is a texture.
inline GstGLMemory* texture_in(GstBuffer* buffer, guint index) {
  if (index >= gst_buffer_n_memory(buffer)) return nullptr;
  GstMemory* memory = gst_buffer_peek_memory(buffer, index);
  return gst_is_gl_memory(memory) != FALSE ? GST_GL_MEMORY_CAST(memory) : nullptr;
}

/// GLMemory, mapped as a texture for a scope. To read uploads what the host has written, and to
/// write marks the host's copy as stale.
class TextureMapping {
 public:
  TextureMapping(GstGLMemory* texture, GstMapFlags access) {
    const auto flags = static_cast<GstMapFlags>(access | GST_MAP_GL);
    if (gst_memory_map(GST_MEMORY_CAST(texture), &map_, flags) == FALSE) {
      throw std::runtime_error("A frame in GLMemory could not be mapped");
    }
    mapping_.reset(&map_);
  }

 private:
  GstMapInfo map_{};
  Ref<GstMapInfo> mapping_;
};

}  // namespace cufilters::gst
