// SPDX-License-Identifier: LGPL-2.1-or-later
// GStreamer's GLMemory. Nothing here but make_pool starts OpenGL.
#include <mutex>

#include "gst/memory/gl/gl_access.h"

namespace cufilters::gst {
namespace {

// These have a texel for each pixel of a plane, of a size that CUDA can share.
constexpr const char* kGlFormats =
    "RGBA, BGRA, ARGB, ABGR, RGBx, BGRx, xRGB, xBGR, GBR, GBRA, RGBP, BGRP, ARGB64, I420, YV12,"
    " NV12, NV21, NV16, Y42B, Y444, A420, AYUV, P010_10LE, P012_LE, P016_LE, GRAY8, GRAY16_LE, "
    "GRAY16_BE";

/// A GstGLSyncMeta orders the work of different GL contexts on a buffer's textures.
class GlMemory final : public Memory {
 public:
  GlMemory(GstElement* element, GpuSession* session) : element_(element), session_(session) {}

  // The search starts afresh each time, because the neighbours may have been replaced.
  Ref<GstBufferPool> make_pool(GstPadDirection /*side*/) override {
    Ref<GstGLContext> context = pipeline_gl_context(element_);
    Ref<GstBufferPool> pool(gst_gl_buffer_pool_new(context.get()));
    const std::scoped_lock lock(mutex_);
    context_.swap(context);
    return pool;
  }

  void add_pool_options(GstStructure* config) const override {
    gst_buffer_pool_config_add_option(config, GST_BUFFER_POOL_OPTION_GL_SYNC_META);
  }

  void ask_for_metas(GstQuery* allocation) const override {
    gst_query_add_allocation_meta(allocation, GST_GL_SYNC_META_API_TYPE, nullptr);
  }

  bool owns(const GstMeta& meta) const override {
    return meta.info->api == GST_GL_SYNC_META_API_TYPE;
  }

  bool answer_context_query(GstQuery* query) const override {
    const std::scoped_lock lock(mutex_);
    return context_ && gst_gl_handle_context_query(element_, query, context_->display,
                                                   context_.get(), nullptr) != FALSE;
  }

  // Textures are mapped and copied in the context that made them, so that is where these two act.
  void await_producer(GstBuffer* buffer) override {
    const GstGLMemory* first = texture_in(buffer, 0);
    if (first == nullptr) return;
    if (GstGLSyncMeta* meta = gst_buffer_get_gl_sync_meta(buffer)) {
      gst_gl_sync_meta_wait(meta, first->mem.context);
    }
  }

  void signal_consumer(GstBuffer* buffer) override {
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

  std::unique_ptr<Route> make_route(GstMapFlags access) override {
    return make_texture_route(*session_, access);
  }

 private:
  GstElement* element_;
  GpuSession* session_;
  mutable std::mutex mutex_;
  Ref<GstGLContext> context_;
};

std::unique_ptr<Memory> open_gl(GstElement* element, GpuSession* gpu) {
  return std::make_unique<GlMemory>(element, gpu);
}

}  // namespace

const MemoryKind* gl_memory() {
  static constexpr MemoryKind kKind{.feature = GST_CAPS_FEATURE_MEMORY_GL_MEMORY,
                                    .formats = kGlFormats,
                                    .field = "texture-target",
                                    .field_value = "2D",
                                    .open = open_gl};
  return &kKind;
}

}  // namespace cufilters::gst
