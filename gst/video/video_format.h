// SPDX-License-Identifier: LGPL-2.1-or-later
// The formats that the elements take, and their translation into core/'s terms.
#pragma once

#include <gst/video/video.h>

#include "core/frame/format.h"
#include "gst/support/refs.h"

namespace cufilters::gst {

/// A pixel format at one frame size, as GStreamer and as the back ends see it.
struct VideoFormat {
  GstVideoInfo info{};
  Format format;   // the planes in memory
  Format picture;  // those that filters see, which differ if the format is packed
};

/// Throws BadInput if a side is too long.
void require_size_within_limit(int width, int height);

/// Throws BadInput if the caps cannot be filtered.
VideoFormat video_format_of(const GstCaps* caps);

/// Whether a stereo frame's neighbouring pixels belong to different eyes.
bool has_woven_views(const GstVideoInfo& info);

/// Whether a structure of the caps names the feature itself. ANY does not.
bool names_feature(const GstCaps* caps, const char* feature);

}  // namespace cufilters::gst
