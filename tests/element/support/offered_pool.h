// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/video/video.h>

#include <optional>
#include <stdexcept>

#include "tests/element/support/harness.h"

namespace cufilters::test {

/// The pool that a harness's first element offers upstream, set up as a decoder would, and active.
class OfferedPool {
 public:
  explicit OfferedPool(Harness& harness, std::optional<GstVideoAlignment> padding = {}) {
    const Owned<GstQuery> query = harness.propose_allocation();
    require(gst_query_get_n_allocation_pools(query.get()) > 0);
    GstBufferPool* pool = nullptr;
    guint size = 0;
    gst_query_parse_nth_allocation_pool(query.get(), 0, &pool, &size, nullptr, nullptr);
    require(pool != nullptr);
    pool_.reset(pool);

    GstCaps* caps = nullptr;
    gst_query_parse_allocation(query.get(), &caps, nullptr);
    GstStructure* config = gst_buffer_pool_get_config(pool);
    gst_buffer_pool_config_set_params(config, caps, size, 0, 0);
    gst_buffer_pool_config_add_option(config, GST_BUFFER_POOL_OPTION_VIDEO_META);
    if (padding) {
      gst_buffer_pool_config_add_option(config, GST_BUFFER_POOL_OPTION_VIDEO_ALIGNMENT);
      gst_buffer_pool_config_set_video_alignment(config, &*padding);
    }
    require(gst_buffer_pool_set_config(pool, config) != FALSE);
    require(gst_buffer_pool_set_active(pool, TRUE) != FALSE);
  }
  OfferedPool(const OfferedPool&) = delete;
  OfferedPool& operator=(const OfferedPool&) = delete;
  ~OfferedPool() { gst_buffer_pool_set_active(pool_.get(), FALSE); }

  Buffer acquire() {
    GstBuffer* buffer = nullptr;
    require(gst_buffer_pool_acquire_buffer(pool_.get(), &buffer, nullptr) == GST_FLOW_OK);
    return Buffer(buffer);
  }

  Buffer buffer_of(const Picture& picture) {
    Buffer buffer = acquire();
    draw(picture, buffer);
    return buffer;
  }

 private:
  static void require(bool success) {
    if (!success) throw std::runtime_error("the element offers no pool that works");
  }

  Owned<GstBufferPool> pool_;
};

}  // namespace cufilters::test
