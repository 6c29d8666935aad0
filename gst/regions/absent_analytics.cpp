// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/regions/detection.h"

namespace cufilters::gst {

bool read_analytics(GstBuffer* frame, std::vector<Detection>& /*detections*/) {
  const GType api = g_type_from_name("GstAnalyticsRelationMetaAPI");
  return api == 0 || gst_buffer_get_meta(frame, api) == nullptr;
}

}  // namespace cufilters::gst
