// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/element/support/textures.h"

#include <gst/gl/gstglfuncs.h>

#include <stdexcept>
#include <string_view>

namespace cufilters::test {
namespace {

GstGLBaseMemory* texture_in(const Buffer& buffer, guint index) {
  GstMemory* memory = gst_buffer_peek_memory(buffer.get(), index);
  if (gst_is_gl_memory(memory) == FALSE) throw std::runtime_error("the buffer is not in textures");
  return GST_GL_BASE_MEMORY_CAST(memory);
}

/// Uploads what is pending, and marks the copies on the host as stale.
void move_into_textures(const Buffer& buffer) {
  for (guint index = 0; index < gst_buffer_n_memory(buffer.get()); ++index) {
    GstMemory* memory = GST_MEMORY_CAST(texture_in(buffer, index));
    GstMapInfo map;
    if (gst_memory_map(memory, &map, static_cast<GstMapFlags>(GST_MAP_READWRITE | GST_MAP_GL)) ==
        FALSE) {
      throw std::runtime_error("a texture could not be mapped");
    }
    gst_memory_unmap(memory, &map);
  }
}

}  // namespace

void choose_headless_gl() {
  g_setenv("GST_GL_PLATFORM", "egl", FALSE);
  g_setenv("GST_GL_WINDOW", "egl-device", FALSE);
}

Canvas::Canvas() : display_(gst_gl_display_new(), gst_object_unref) {
  context_.reset(gst_gl_context_new(display_.get()));
  if (!context_ || gst_gl_context_create(context(), nullptr, nullptr) == FALSE) {
    throw std::runtime_error("EGL gives no GL context; without a GPU that takes Mesa");
  }
}

bool Canvas::is_nvidia() const {
  bool found = false;
  const auto ask = [](GstGLContext* current, gpointer answer) {
    const auto* vendor = reinterpret_cast<const char*>(current->gl_vtable->GetString(GL_VENDOR));
    *static_cast<bool*>(answer) = std::string_view(vendor).starts_with("NVIDIA");
  };
  gst_gl_context_thread_add(context(), ask, &found);
  return found;
}

void Canvas::lend_display_to(GstElement* element) const {
  const Owned<GstContext> loan(gst_context_new(GST_GL_DISPLAY_CONTEXT_TYPE, TRUE));
  gst_context_set_gl_display(loan.get(), display_.get());
  gst_element_set_context(element, loan.get());
}

void Canvas::lend_context_to(GstElement* element) const {
  const Owned<GstContext> loan(gst_context_new("gst.gl.app_context", TRUE));
  gst_structure_set(gst_context_writable_structure(loan.get()), "context", GST_TYPE_GL_CONTEXT,
                    context(), nullptr);
  gst_element_set_context(element, loan.get());
}

Buffer Canvas::pending_textures_of(const Picture& picture) const {
  const Owned<GstBufferPool> pool(gst_gl_buffer_pool_new(context()));
  GstStructure* config = gst_buffer_pool_get_config(pool.get());
  gst_buffer_pool_config_set_params(config, parse_caps(caps_text(picture.info, kGlCaps)).get(), 0,
                                    0, 0);
  gst_buffer_pool_config_add_option(config, GST_BUFFER_POOL_OPTION_GL_SYNC_META);
  GstBuffer* acquired = nullptr;
  if (gst_buffer_pool_set_config(pool.get(), config) == FALSE ||
      gst_buffer_pool_set_active(pool.get(), TRUE) == FALSE ||
      gst_buffer_pool_acquire_buffer(pool.get(), &acquired, nullptr) != GST_FLOW_OK) {
    throw std::runtime_error("there are no textures for " + describe(picture.info));
  }
  Buffer buffer(acquired);
  gst_buffer_pool_set_active(pool.get(), FALSE);

  // To map the whole buffer would replace its textures with one block of system memory.
  const Bytes bytes = pack(picture, layout_of(buffer.get(), picture.info));
  gst_buffer_fill(buffer.get(), 0, bytes.data(), bytes.size());
  return buffer;
}

Buffer Canvas::textures_of(const Picture& picture) const {
  Buffer buffer = pending_textures_of(picture);
  move_into_textures(buffer);
  gst_gl_sync_meta_set_sync_point(gst_buffer_get_gl_sync_meta(buffer.get()), context());
  return buffer;
}

GstGLContext* gl_context_of(const Buffer& buffer) {
  return texture_in(buffer, 0)->context;
}

Picture picture_in_textures(const Buffer& buffer, const VideoInfo& info) {
  move_into_textures(buffer);
  Bytes bytes(gst_buffer_get_size(buffer.get()));
  gst_buffer_extract(buffer.get(), 0, bytes.data(), bytes.size());
  return unpack(bytes, info, layout_of(buffer.get(), info));
}

}  // namespace cufilters::test
