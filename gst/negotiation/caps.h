// SPDX-License-Identifier: LGPL-2.1-or-later
// Caps pass through unchanged, except for the kind of memory and a filter's conversions.
#pragma once

#include <gst/gst.h>

#include "gst/negotiation/conversion.h"

namespace cufilters::gst {

Ref<GstCaps> template_caps();

/// The formats that the other pad can have while `pad` has `caps`.
Ref<GstCaps> formats_across(GstPadDirection pad, const GstCaps* caps, Conversions conversions);

/// The same formats in each kind of memory that they can move to. `filter` may be null.
Ref<GstCaps> caps_in_any_memory(const GstCaps* caps, GstCaps* filter, bool on_gpu);

/// For the sink pad's answer to an upstream that lists its own caps. If others are possible, it
/// leaves out last choices, some of which lose bits, and a kind that stands apart, which would bind
/// every element downstream. To list them last would not do: converters choose by their own rules.
void prefer_usual_caps(GstQuery* answered);

/// Picks the output caps from what downstream allows.
Ref<GstCaps> choose_output_caps(GstPad* source_pad, const GstCaps* input, Ref<GstCaps> allowed,
                                Conversions conversions, bool on_gpu);

/// Of fixed caps. A change of memory, or a field that only one side has, does not count.
bool formats_differ(const GstCaps* input, const GstCaps* output);

}  // namespace cufilters::gst
