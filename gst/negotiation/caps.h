// SPDX-License-Identifier: LGPL-2.1-or-later
// Caps pass through unchanged, except for the kind of memory and a filter's FormatChange.
#pragma once

#include <gst/gst.h>

#include "gst/support/refs.h"

namespace cufilters::gst {

/// How a filter can change the format, where downstream will not take the input's. Each function
/// gives the changed caps only, best first, with the features of those that it is given.
struct FormatChange {
  Ref<GstCaps> (*outputs_for)(const GstCaps* input);
  Ref<GstCaps> (*inputs_for)(const GstCaps* output);
};

/// The formats that the other pad can have while `pad` has `caps`. `change` may be null.
Ref<GstCaps> formats_across(GstPadDirection pad, const GstCaps* caps, const FormatChange* change);

/// The same formats in each kind of memory. `filter` may be null.
Ref<GstCaps> caps_in_any_memory(const GstCaps* caps, GstCaps* filter, bool with_cuda_memory);

/// Picks the output caps from what downstream allows. `change` may be null.
Ref<GstCaps> choose_output_caps(GstPad* source_pad, const GstCaps* input, Ref<GstCaps> allowed,
                                const FormatChange* change, bool on_gpu);

/// Of fixed caps. A change of memory, or a field that only one side has, does not count.
bool formats_differ(const GstCaps* input, const GstCaps* output);

}  // namespace cufilters::gst
