// SPDX-License-Identifier: LGPL-2.1-or-later
// Caps pass through unchanged, except for the kind of memory.
#pragma once

#include <gst/gst.h>

#include "gst/refs.h"

namespace cufilters::gst {

/// What one pad can have while the other has `caps`. `filter` may be null.
Ref<GstCaps> caps_in_any_memory(const GstCaps* caps, GstCaps* filter, bool with_cuda_memory);

/// Picks the output caps from what downstream allows.
Ref<GstCaps> choose_output_caps(GstPad* source_pad, const GstCaps* input, Ref<GstCaps> allowed);

/// Whether an element upstream asks if a GPU filter of this plugin follows it. True is the answer.
bool is_neighbour_query(GstQuery* query);

}  // namespace cufilters::gst
