// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/memory/gl/registrations.h"

#include <map>
#include <memory>
#include <stdexcept>

#include "gst/support/log.h"

namespace cufilters::gst {
namespace {

/// Hangs on a GLMemory. Only that memory's GL thread touches it, so it needs no lock.
struct Registrations {
  GstGLContext* gl_context;  // the memory keeps it alive
  std::map<const void*, std::unique_ptr<SharedTexture>> by_device_context;
};

// GStreamer calls this before it deletes the texture, on whichever thread let go last.
void release(gpointer data) {
  const auto destroy = [](GstGLContext* /*current*/, gpointer registrations) {
    delete static_cast<Registrations*>(registrations);
  };
  gst_gl_context_thread_add(static_cast<Registrations*>(data)->gl_context, destroy, data);
}

Registrations& registrations_of(GstGLMemory* memory) {
  static const GQuark quark = g_quark_from_static_string("cufilters-texture-registrations");
  GstMiniObject* object = GST_MINI_OBJECT_CAST(memory);
  auto* registrations = static_cast<Registrations*>(gst_mini_object_get_qdata(object, quark));
  if (registrations == nullptr) {
    registrations = new Registrations{memory->mem.context, {}};
    gst_mini_object_set_qdata(object, quark, registrations, release);
  }
  return *registrations;
}

std::unique_ptr<SharedTexture> try_to_share(TextureInterop& interop, const GstGLMemory& memory) {
  try {
    std::unique_ptr<SharedTexture> texture = interop.share(memory.tex_id);
    GST_DEBUG_OBJECT(memory.mem.context, "texture %u is registered", memory.tex_id);
    return texture;
  } catch (const std::runtime_error& error) {
    GST_INFO_OBJECT(memory.mem.context, "texture %u goes through the host: %s", memory.tex_id,
                    error.what());
    return nullptr;
  }
}

}  // namespace

SharedTexture* shared_texture(TextureInterop& interop, GstGLMemory* memory) {
  const auto [entry, is_new] =
      registrations_of(memory).by_device_context.try_emplace(interop.context());
  if (is_new) entry->second = try_to_share(interop, *memory);
  return entry->second.get();
}

}  // namespace cufilters::gst
