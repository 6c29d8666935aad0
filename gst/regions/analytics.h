// SPDX-License-Identifier: LGPL-2.1-or-later
// What the readers of GstAnalytics boxes and masks share.
#pragma once

#include <gst/analytics/analytics.h>

#include <optional>

#include "gst/regions/detection.h"

namespace cufilters::gst {

/// Calls visit(entry) for each of that type in a meta.
template <typename Visit>
void for_each_entry(GstAnalyticsRelationMeta* meta, GstAnalyticsMtdType type, Visit visit) {
  gpointer state = nullptr;
  GstAnalyticsMtd entry;
  while (gst_analytics_relation_meta_iterate(meta, &state, type, &entry) != FALSE) visit(entry);
}

/// The same, in all of a frame's metas.
template <typename Visit>
void for_each_entry(GstBuffer* frame, GstAnalyticsMtdType type, Visit visit) {
  gpointer state = nullptr;
  while (GstMeta* meta = gst_buffer_iterate_meta_filtered(frame, &state,
                                                          GST_ANALYTICS_RELATION_META_API_TYPE)) {
    for_each_entry(reinterpret_cast<GstAnalyticsRelationMeta*>(meta), type, visit);
  }
}

/// Its index, unless there are no classes.
std::optional<gsize> likeliest_class(GstAnalyticsClsMtd& classes);

}  // namespace cufilters::gst
