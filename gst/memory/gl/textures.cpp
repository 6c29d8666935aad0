// SPDX-License-Identifier: LGPL-2.1-or-later
// Frames between their textures and device memory.
#include <array>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>

#include "gst/memory/gl/gl_access.h"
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

/// The texture as the interop's device sees it, or null if it cannot. The answer is found once,
/// and kept until the memory is freed. For the thread of the memory's GL context.
SharedTexture* shared_texture(TextureInterop& interop, GstGLMemory* memory) {
  const auto [entry, is_new] =
      registrations_of(memory).by_device_context.try_emplace(interop.context());
  if (is_new) entry->second = try_to_share(interop, *memory);
  return entry->second.get();
}

/// The context in which each of the frame's planes is a 2D texture, or null.
GstGLContext* context_of(const VideoBuffer& frame) {
  GstGLContext* context = nullptr;
  for (int plane = 0; plane < frame.video().format.plane_count; ++plane) {
    const GstGLMemory* texture = texture_in(frame.buffer(), plane);
    if (texture == nullptr || texture->tex_target != GST_GL_TEXTURE_TARGET_2D) return nullptr;
    if (plane > 0 && texture->mem.context != context) return nullptr;
    context = texture->mem.context;
  }
  return context;
}

bool is_newer_on_host(const VideoBuffer& frame) {
  for (int plane = 0; plane < frame.video().format.plane_count; ++plane) {
    const GstGLMemory* texture = texture_in(frame.buffer(), plane);
    if (GST_MEMORY_FLAG_IS_SET(texture, GST_GL_BASE_MEMORY_TRANSFER_NEED_UPLOAD)) return true;
  }
  return false;
}

void copy(TextureInterop& interop, const VideoBuffer& frame, const TargetFrame& rows,
          GstMapFlags access) {
  on_gl_thread(context_of(frame), [&] {
    const Format& format = frame.video().format;
    std::array<std::optional<TextureMapping>, kMaxPlanes> mappings;
    std::array<TexturePlane, kMaxPlanes> planes;
    for (int plane = 0; plane < format.plane_count; ++plane) {
      GstGLMemory* memory = texture_in(frame.buffer(), plane);
      mappings[plane].emplace(memory, access);
      planes[plane] = {shared_texture(interop, memory), format.planes[plane], rows[plane]};
    }
    const std::span used = std::span(planes).first(format.plane_count);
    if (access == GST_MAP_READ) return interop.read(used);
    interop.write(used);
  });
}

bool reaches_textures(TextureInterop& interop, const VideoBuffer& frame, GstMapFlags access) {
  GstGLContext* context = context_of(frame);
  if (context == nullptr) return false;
  // Bytes that glupload has yet to upload are nearer on the host. Their textures may also be new
  // for each frame, and so not worth registering.
  if (access == GST_MAP_READ && is_newer_on_host(frame)) return false;

  bool reached = true;
  on_gl_thread(context, [&] {
    const Format& format = frame.video().format;
    for (int plane = 0; reached && plane < format.plane_count; ++plane) {
      const SharedTexture* texture = shared_texture(interop, texture_in(frame.buffer(), plane));
      reached = texture != nullptr && texture->holds(format.planes[plane]);
    }
  });
  return reached;
}

/// The copies run on the kernels' stream, so one frame is enough.
class TextureRoute final : public Route {
 public:
  TextureRoute(GpuSession& session, GstMapFlags access)
      : session_(session),
        access_(access),
        interop_(session.gpu->make_texture_interop(*session.compute)) {}

  std::optional<TargetFrame> begin(const VideoBuffer& frame) override {
    if (!reaches_textures(*interop_, frame, access_)) return std::nullopt;
    const GstVideoInfo& info = frame.video().info;
    if (size_ != info.size) {
      // Earlier frames may still be using the old memory.
      session_.compute->finish();
      memory_ = session_.link->device->allocate(info.size);
      size_ = info.size;
    }
    planes_ = default_layout(info).planes_at(memory_.get());
    if (access_ == GST_MAP_READ) copy(*interop_, frame, planes_, access_);
    return planes_;
  }

  void end(const VideoBuffer& frame, const Fence& /*done*/) override {
    if (access_ == GST_MAP_WRITE) copy(*interop_, frame, planes_, access_);
  }

  const char* description() const override { return "GLMemory, through CUDA's interop"; }

 private:
  GpuSession& session_;
  GstMapFlags access_;
  std::unique_ptr<TextureInterop> interop_;
  Allocation memory_;
  std::size_t size_ = 0;
  TargetFrame planes_;
};

}  // namespace

std::unique_ptr<Route> make_texture_route(GpuSession& session, GstMapFlags access) {
  return std::make_unique<TextureRoute>(session, access);
}

}  // namespace cufilters::gst
