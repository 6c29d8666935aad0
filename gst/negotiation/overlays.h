// SPDX-License-Identifier: LGPL-2.1-or-later
// Frames whose text and subtitles travel beside them in a meta, for a later element to draw.
#pragma once

#include <gst/gst.h>

#include "gst/support/refs.h"

namespace cufilters::gst {

constexpr const char* kOverlayFeature = "meta:GstVideoOverlayComposition";

/// The caps, and after them the same with the overlay feature.
Ref<GstCaps> with_and_without_overlays(Ref<GstCaps> caps);

/// Takes the feature out of a sink pad's answer to a caps query, if upstream can do without it.
/// Upstream then draws into the frame, where the overlay is filtered and reaches any sink.
void prefer_drawn_overlays(GstPad* sink_pad, GstQuery* answered);

}  // namespace cufilters::gst
