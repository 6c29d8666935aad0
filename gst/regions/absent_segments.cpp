// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/regions/detection.h"

namespace cufilters::gst {

bool read_segments(GstBuffer* frame, std::vector<Detection>& /*detections*/) {
  return !has_analytics_meta(frame);
}

}  // namespace cufilters::gst
