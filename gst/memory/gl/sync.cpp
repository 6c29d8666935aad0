// SPDX-License-Identifier: LGPL-2.1-or-later
// Textures are mapped and copied in the context that made them, so that is where these act.
#include "gst/memory/gl/gl_access.h"
#include "gst/memory/gl/gl_memory.h"

namespace cufilters::gst {

bool is_gl_sync_meta(const GstMeta& meta) {
  return meta.info->api == GST_GL_SYNC_META_API_TYPE;
}

void add_gl_sync_meta_option(GstStructure* pool_config) {
  gst_buffer_pool_config_add_option(pool_config, GST_BUFFER_POOL_OPTION_GL_SYNC_META);
}

void ask_for_gl_sync_meta(GstQuery* allocation_query) {
  gst_query_add_allocation_meta(allocation_query, GST_GL_SYNC_META_API_TYPE, nullptr);
}

void wait_for_gl_sync_point(GstBuffer* buffer) {
  const GstGLMemory* first = texture_in(buffer, 0);
  if (first == nullptr) return;
  if (GstGLSyncMeta* meta = gst_buffer_get_gl_sync_meta(buffer)) {
    gst_gl_sync_meta_wait(meta, first->mem.context);
  }
}

void set_gl_sync_point(GstBuffer* buffer) {
  const GstGLMemory* first = texture_in(buffer, 0);
  GstGLSyncMeta* meta = gst_buffer_get_gl_sync_meta(buffer);
  if (first == nullptr || meta == nullptr) return;
  on_gl_thread(first->mem.context, [&] {
    // An upload left to the reader would come after the sync point.
    for (guint index = 0; GstGLMemory* texture = texture_in(buffer, index); ++index) {
      const TextureMapping uploaded(texture, GST_MAP_READ);
    }
    gst_gl_sync_meta_set_sync_point(meta, first->mem.context);
  });
}

}  // namespace cufilters::gst
