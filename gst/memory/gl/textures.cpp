// SPDX-License-Identifier: LGPL-2.1-or-later
// Frames between their textures and device memory.
#include <array>
#include <optional>
#include <span>

#include "gst/memory/gl/gl_access.h"
#include "gst/memory/gl/gl_memory.h"
#include "gst/memory/gl/registrations.h"

namespace cufilters::gst {
namespace {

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

}  // namespace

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

void read_textures(TextureInterop& interop, const VideoBuffer& frame, const TargetFrame& planes) {
  copy(interop, frame, planes, GST_MAP_READ);
}

void write_textures(TextureInterop& interop, const VideoBuffer& frame, const TargetFrame& planes) {
  copy(interop, frame, planes, GST_MAP_WRITE);
}

}  // namespace cufilters::gst
