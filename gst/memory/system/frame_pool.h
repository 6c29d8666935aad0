// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <memory>

#include "gst/gpu/gpu_session.h"
#include "gst/support/refs.h"

namespace cufilters::gst {

/// A video buffer pool that draws on a MemoryStore. It offers GstVideoMeta and the padding that
/// decoders ask for. Without a link its frames are system memory. At least `least_frames` take
/// turns, unless its user sets a lower maximum.
Ref<GstBufferPool> make_frame_pool(std::shared_ptr<DeviceLink> link, guint least_frames);

}  // namespace cufilters::gst
