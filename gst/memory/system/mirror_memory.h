// SPDX-License-Identifier: LGPL-2.1-or-later
// A MirroredBuffer as GstMemory. To other elements it is system memory, which downloads when
// mapped, so it crosses any queue, tee or capsfilter under plain video/x-raw caps.
#pragma once

#include <gst/gst.h>

#include <cstddef>
#include <memory>

#include "gst/memory/system/mirrored_buffer.h"
#include "gst/support/refs.h"

namespace cufilters::gst {

/// What CUDA promises of both copies, as a GStreamer alignment mask.
constexpr gsize kMirrorAlignment = 255;

Ref<GstMemory> wrap_mirror(std::shared_ptr<MirroredBuffer> mirror, std::size_t offset,
                           std::size_t size);

/// Null for any other memory.
MirroredBuffer* mirror_of(GstMemory* memory);

}  // namespace cufilters::gst
