// SPDX-License-Identifier: LGPL-2.1-or-later
// Which pools the input and the output come from.
#pragma once

#include <gst/base/gstbasetransform.h>

#include "gst/memory/memories.h"
#include "gst/support/refs.h"

namespace cufilters::gst {

bool takes_video_meta(GstQuery* allocation_query);
/// How many frames the answering element keeps at a time.
guint frames_held(GstQuery* allocation_query);

/// Leaves the output's pool first in downstream's answer, for GstBaseTransform to finish.
void choose_output_pool(const Memories& memories, GstQuery* query);

// When the output's pool fails, GstBaseTransform names no cause. These throw one.
/// Allocates the first frames of the pool that has been decided on.
void start_output_pool(GstBaseTransform* element);
/// For a pool that has refused a frame.
[[noreturn]] void fail_for_output_pool(GstBaseTransform* element);

/// Gives upstream a pool to write into. On the GPU its pinned memory saves a copy.
void offer_input_pool(const Memories& memories, GstQuery* query, guint held_frames);

/// An active pool, outside negotiation, whose buffers carry a GstVideoMeta.
class PrivatePool {
 public:
  PrivatePool(const Memories& memories, GstCaps* caps);
  PrivatePool(const PrivatePool&) = delete;
  PrivatePool& operator=(const PrivatePool&) = delete;
  ~PrivatePool();

  Ref<GstBuffer> acquire();

 private:
  Ref<GstBufferPool> pool_;
};

}  // namespace cufilters::gst
