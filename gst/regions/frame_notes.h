// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <compare>
#include <vector>

#include "gst/regions/detection.h"

namespace cufilters::gst {

/// One of the streams whose frames share a batch.
struct SourceId {
  unsigned camera = 0;
  unsigned view = 0;  // a dewarper makes several of one camera

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison with 0 for one.
  std::strong_ordering operator<=>(const SourceId&) const = default;
};

/// What a batch's metas say of one of its frames.
struct FrameNotes {
  SourceId source{};
  unsigned pad = 0;                         // of the muxer
  GstClockTime time = GST_CLOCK_TIME_NONE;  // in its source's own stream
  std::vector<Detection> detections{};
  /// The stream's frames are each made of several sources'. It stays set from then on.
  bool is_tiled = false;
};

}  // namespace cufilters::gst
