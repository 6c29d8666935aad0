// SPDX-License-Identifier: LGPL-2.1-or-later
// GStreamer's GLMemory. The build picks what implements this: the other files of this folder, or
// absent_gl.cpp alone. Nothing here but GlSharing::make_pool starts OpenGL.
#pragma once

#include <gst/gst.h>

#include <memory>

#include "gst/gpu/texture_interop.h"
#include "gst/support/refs.h"
#include "gst/video/video_buffer.h"

namespace cufilters::gst {

bool built_with_gl_memory();

/// An element's part in the pipeline's GL display and context.
class GlSharing {
 public:
  virtual ~GlSharing() = default;

  /// For the streaming thread. Takes a neighbour's GL context, or else makes one.
  virtual Ref<GstBufferPool> make_pool() = 0;
  /// For any thread.
  virtual bool answer_context_query(GstQuery* query) const = 0;
};

std::shared_ptr<GlSharing> make_gl_sharing(GstElement* element);

// A GstGLSyncMeta orders the work of different GL contexts on a buffer's textures.
bool is_gl_sync_meta(const GstMeta& meta);
void add_gl_sync_meta_option(GstStructure* pool_config);
void ask_for_gl_sync_meta(GstQuery* allocation_query);
/// Before a buffer is read. Does nothing to one without textures.
void wait_for_gl_sync_point(GstBuffer* buffer);
/// After a buffer has been written, on the host or on the device.
void set_gl_sync_point(GstBuffer* buffer);

/// Whether the frame lies in textures that the interop can read, or write. If not, map it.
bool reaches_textures(TextureInterop& interop, const VideoBuffer& frame, GstMapFlags access);
// These queue copies between such a frame and planes in device memory.
void read_textures(TextureInterop& interop, const VideoBuffer& frame, const TargetFrame& planes);
void write_textures(TextureInterop& interop, const VideoBuffer& frame, const TargetFrame& planes);

}  // namespace cufilters::gst
