// SPDX-License-Identifier: LGPL-2.1-or-later
// DeepStream's account of a batch: which source each frame is from, and what was found in it.
#pragma once

#include <optional>
#include <span>

#include "gst/regions/frame_notes.h"

namespace cufilters::gst::deepstream {

// These are MemoryKind's read_notes and ended_pad.
void read_notes(GstBuffer* buffer, unsigned capacity, std::span<FrameNotes> notes);
std::optional<unsigned> ended_pad(GstEvent* event);

}  // namespace cufilters::gst::deepstream
