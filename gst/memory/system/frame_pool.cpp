// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/memory/system/frame_pool.h"

#include <gst/video/video.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "gst/memory/system/memory_store.h"
#include "gst/memory/system/mirror_memory.h"
#include "gst/support/log.h"

namespace cufilters::gst {
namespace {

struct PoolState {
  std::shared_ptr<DeviceLink> link;
  guint least_frames = 0;
  GstVideoInfo info{};
  GstAllocationParams params{};
  bool with_meta = false;
  std::optional<MemoryStore> store;  // while the pool is active
};

struct FramePool : GstBufferPool {
  PoolState state;
};

PoolState& state_of(GstBufferPool* pool) {
  return static_cast<FramePool*>(pool)->state;
}

GstBufferPoolClass& base_pool_class() {
  return *static_cast<GstBufferPoolClass*>(g_type_class_peek(GST_TYPE_BUFFER_POOL));
}

template <typename Result, typename Body>
Result logged(GstBufferPool* pool, Result on_failure, Body body) noexcept {
  try {
    return body();
  } catch (const std::exception& error) {
    GST_ERROR_OBJECT(pool, "%s", error.what());
    return on_failure;
  }
}

const gchar** get_options(GstBufferPool* /*pool*/) {
  static std::array<const gchar*, 3> options{GST_BUFFER_POOL_OPTION_VIDEO_META,
                                             GST_BUFFER_POOL_OPTION_VIDEO_ALIGNMENT, nullptr};
  return options.data();
}

bool apply_video_alignment(GstStructure* config, PoolState& state) {
  GstVideoAlignment alignment;
  gst_video_alignment_reset(&alignment);
  gst_buffer_pool_config_get_video_alignment(config, &alignment);
  // Rows are only aligned if the memory is, and the other way round.
  for (const guint mask : alignment.stride_align) state.params.align |= mask;
  std::ranges::fill(alignment.stride_align, state.params.align);
  if (gst_video_info_align(&state.info, &alignment) == FALSE) return false;
  gst_buffer_pool_config_set_video_alignment(config, &alignment);
  return true;
}

gboolean set_config(GstBufferPool* pool, GstStructure* config) {
  PoolState& state = state_of(pool);
  GstCaps* caps = nullptr;
  guint size = 0;
  guint min_buffers = 0;
  guint max_buffers = 0;
  if (gst_buffer_pool_config_get_params(config, &caps, &size, &min_buffers, &max_buffers) ==
          FALSE ||
      caps == nullptr || gst_video_info_from_caps(&state.info, caps) == FALSE ||
      gst_buffer_pool_config_get_allocator(config, nullptr, &state.params) == FALSE) {
    return FALSE;
  }

  const auto asks_for = [&](const char* option) {
    return gst_buffer_pool_config_has_option(config, option) != FALSE;
  };
  state.with_meta = asks_for(GST_BUFFER_POOL_OPTION_VIDEO_META);
  const bool padded = state.with_meta && asks_for(GST_BUFFER_POOL_OPTION_VIDEO_ALIGNMENT);
  if (padded && !apply_video_alignment(config, state)) return FALSE;

  state.info.size = std::max<gsize>(state.info.size, size);
  if (max_buffers == 0 || max_buffers >= state.least_frames) {
    min_buffers = std::max(min_buffers, state.least_frames);
  }
  gst_buffer_pool_config_set_params(config, caps, state.info.size, min_buffers, max_buffers);
  return base_pool_class().set_config(pool, config);
}

gboolean start(GstBufferPool* pool) {
  return logged(pool, FALSE, [&] {
    PoolState& state = state_of(pool);
    state.store.emplace(state.link, state.info.size, state.params);
    return base_pool_class().start(pool);
  });
}

gboolean stop(GstBufferPool* pool) {
  const gboolean stopped = base_pool_class().stop(pool);
  state_of(pool).store.reset();
  return stopped;
}

GstFlowReturn alloc_buffer(GstBufferPool* pool, GstBuffer** buffer,
                           GstBufferPoolAcquireParams* /*params*/) {
  return logged(pool, GST_FLOW_ERROR, [&] {
    PoolState& state = state_of(pool);
    Ref<GstMemory> memory = state.store.value().lend();
    *buffer = gst_buffer_new();
    gst_buffer_append_memory(*buffer, memory.release());
    if (state.with_meta) {
      GstVideoInfo& info = state.info;
      gst_buffer_add_video_meta_full(*buffer, GST_VIDEO_FRAME_FLAG_NONE, info.finfo->format,
                                     info.width, info.height, info.finfo->n_planes, info.offset,
                                     info.stride);
    }
    return GST_FLOW_OK;
  });
}

void release_buffer(GstBufferPool* pool, GstBuffer* buffer) {
  // System memory goes back to the store, which lends it only when nothing better is idle.
  if (state_of(pool).link && gst_buffer_n_memory(buffer) == 1 &&
      mirror_of(gst_buffer_peek_memory(buffer, 0)) == nullptr) {
    GST_BUFFER_FLAG_SET(buffer, GST_BUFFER_FLAG_TAG_MEMORY);
  }
  base_pool_class().release_buffer(pool, buffer);
}

void finalize_pool(GObject* object) {
  std::destroy_at(&state_of(GST_BUFFER_POOL_CAST(object)));
  G_OBJECT_CLASS(&base_pool_class())->finalize(object);
}

void init_pool_class(gpointer type_class, gpointer /*data*/) {
  G_OBJECT_CLASS(type_class)->finalize = finalize_pool;
  GstBufferPoolClass& pool = *GST_BUFFER_POOL_CLASS(type_class);
  pool.get_options = get_options;
  pool.set_config = set_config;
  pool.start = start;
  pool.stop = stop;
  pool.alloc_buffer = alloc_buffer;
  pool.release_buffer = release_buffer;
}

void init_pool(GTypeInstance* instance, gpointer /*type_class*/) {
  std::construct_at(&state_of(GST_BUFFER_POOL_CAST(instance)));
}

}  // namespace

Ref<GstBufferPool> make_frame_pool(std::shared_ptr<DeviceLink> link, guint least_frames) {
  static const GType type = g_type_register_static_simple(
      GST_TYPE_BUFFER_POOL, "GstCuFiltersPool", sizeof(GstBufferPoolClass), init_pool_class,
      sizeof(FramePool), init_pool, GTypeFlags{});
  Ref<GstBufferPool> pool(GST_BUFFER_POOL_CAST(gst_object_ref_sink(g_object_new(type, nullptr))));
  state_of(pool.get()).link = std::move(link);
  state_of(pool.get()).least_frames = least_frames;
  return pool;
}

}  // namespace cufilters::gst
