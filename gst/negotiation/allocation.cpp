// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/negotiation/allocation.h"

#include <gst/video/video.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "gst/video/video_format.h"

namespace cufilters::gst {
namespace {

struct PoolTerms {
  guint size = 0;
  guint min_buffers = 0;
  guint max_buffers = 0;
};

/// Returns the size of the buffers, which a pool may raise, or 0 if the pool refuses.
guint configure(const Memory& memory, GstBufferPool* pool, GstCaps* caps, PoolTerms terms,
                bool with_meta) {
  terms.size = std::max<guint>(terms.size, video_format_of(caps).info.size);
  Ref<GstStructure> config(gst_buffer_pool_get_config(pool));
  gst_buffer_pool_config_set_params(config.get(), caps, terms.size, terms.min_buffers,
                                    terms.max_buffers);
  if (with_meta) gst_buffer_pool_config_add_option(config.get(), GST_BUFFER_POOL_OPTION_VIDEO_META);
  memory.add_pool_options(config.get());
  if (gst_buffer_pool_set_config(pool, config.release()) == FALSE) return 0;

  config.reset(gst_buffer_pool_get_config(pool));
  gst_buffer_pool_config_get_params(config.get(), nullptr, &terms.size, nullptr, nullptr);
  return terms.size;
}

// GStreamer's pools only log their reasons.
[[noreturn]] void fail_to_allocate(const GstCaps* caps) {
  const GstVideoInfo info = video_format_of(caps).info;
  const bool on_host = &kind_of(caps) == system_memory();
  throw std::runtime_error("A buffer pool could not allocate a " + std::to_string(info.width) +
                           "x" + std::to_string(info.height) + " frame in " +
                           kind_of(caps).feature + ": probably out of " +
                           (on_host ? "host" : "device") + " memory");
}

[[noreturn]] void fail_to_allocate(GstBufferPool* pool) {
  const Ref<GstStructure> config(gst_buffer_pool_get_config(pool));
  GstCaps* caps = nullptr;
  gst_buffer_pool_config_get_params(config.get(), &caps, nullptr, nullptr, nullptr);
  fail_to_allocate(caps);
}

/// One of the element's own pools, if the kind has any. It has no upper limit, so it never waits.
Ref<GstBufferPool> own_pool(Memory& memory, GstPadDirection side, GstCaps* caps, PoolTerms& terms,
                            bool with_meta) {
  Ref<GstBufferPool> pool = memory.make_pool(side);
  if (!pool) return nullptr;
  terms = {0, terms.min_buffers, 0};
  terms.size = configure(memory, pool.get(), caps, terms, with_meta);
  if (terms.size == 0) fail_to_allocate(caps);
  return pool;
}

void activate(GstBufferPool* pool) {
  if (gst_buffer_pool_set_active(pool, TRUE) == FALSE) fail_to_allocate(pool);
}

}  // namespace

bool takes_video_meta(GstQuery* allocation_query) {
  return gst_query_find_allocation_meta(allocation_query, GST_VIDEO_META_API_TYPE, nullptr) !=
         FALSE;
}

guint frames_held(GstQuery* allocation_query) {
  guint held = 0;
  if (gst_query_get_n_allocation_pools(allocation_query) > 0) {
    gst_query_parse_nth_allocation_pool(allocation_query, 0, nullptr, nullptr, &held, nullptr);
  }
  return held;
}

void choose_output_pool(const Memories& memories, GstQuery* query) {
  GstCaps* caps = nullptr;
  gst_query_parse_allocation(query, &caps, nullptr);
  const bool with_meta = takes_video_meta(query);

  PoolTerms terms;
  GstBufferPool* offered = nullptr;
  if (gst_query_get_n_allocation_pools(query) > 0) {
    gst_query_parse_nth_allocation_pool(query, 0, &offered, &terms.size, &terms.min_buffers,
                                        &terms.max_buffers);
  } else {
    gst_query_add_allocation_pool(query, nullptr, 0, 0, 0);
  }
  Ref<GstBufferPool> pool(offered);

  const Memory& memory = memories.of(caps);
  if (pool && memory.takes_pool(pool.get())) {
    terms.size = configure(memory, pool.get(), caps, terms, with_meta);
    if (terms.size == 0) pool.reset();
  } else {
    pool.reset();
  }
  if (!pool) pool = own_pool(memories.of(caps), GST_PAD_SRC, caps, terms, with_meta);
  if (!pool) {
    while (gst_query_get_n_allocation_pools(query) > 0)
      gst_query_remove_nth_allocation_pool(query, 0);
    return;
  }
  gst_query_set_nth_allocation_pool(query, 0, pool.get(), terms.size, terms.min_buffers,
                                    terms.max_buffers);
}

void start_output_pool(GstBaseTransform* element) {
  activate(Ref<GstBufferPool>(gst_base_transform_get_buffer_pool(element)).get());
}

void fail_for_output_pool(GstBaseTransform* element) {
  fail_to_allocate(Ref<GstBufferPool>(gst_base_transform_get_buffer_pool(element)).get());
}

void offer_input_pool(const Memories& memories, GstQuery* query, guint held_frames) {
  GstCaps* caps = nullptr;
  gboolean needs_pool = FALSE;
  gst_query_parse_allocation(query, &caps, &needs_pool);
  if (caps == nullptr) return;
  memories.of(caps).ask_for_metas(query);

  PoolTerms terms{.size = static_cast<guint>(video_format_of(caps).info.size)};
  Ref<GstBufferPool> pool;
  if (needs_pool != FALSE) {
    pool = own_pool(memories.of(caps), GST_PAD_SINK, caps, terms, false);
    if (!pool) return;
  }
  gst_query_add_allocation_pool(query, pool.get(), terms.size, held_frames, 0);
}

PrivatePool::PrivatePool(const Memories& memories, GstCaps* caps) {
  PoolTerms terms;
  pool_ = own_pool(memories.of(caps), GST_PAD_SRC, caps, terms, true);
  activate(pool_.get());
}

PrivatePool::~PrivatePool() {
  gst_buffer_pool_set_active(pool_.get(), FALSE);
}

Ref<GstBuffer> PrivatePool::acquire() {
  GstBuffer* buffer = nullptr;
  if (gst_buffer_pool_acquire_buffer(pool_.get(), &buffer, nullptr) != GST_FLOW_OK) {
    fail_to_allocate(pool_.get());
  }
  return Ref<GstBuffer>(buffer);
}

}  // namespace cufilters::gst
