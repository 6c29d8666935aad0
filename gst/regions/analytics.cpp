// SPDX-License-Identifier: LGPL-2.1-or-later
#include <gst/analytics/analytics.h>

#include "gst/regions/detection.h"

namespace cufilters::gst {
namespace {

/// A box without a label of its own may have a classification.
GQuark likeliest_class(const GstAnalyticsODMtd& box) {
  gpointer state = nullptr;
  GstAnalyticsClsMtd classes;
  if (gst_analytics_relation_meta_get_direct_related(box.meta, box.id, GST_ANALYTICS_REL_TYPE_ANY,
                                                     gst_analytics_cls_mtd_get_mtd_type(), &state,
                                                     &classes) == FALSE) {
    return 0;
  }
  GQuark likeliest = 0;
  float highest = 0;
  for (gsize index = 0; index < gst_analytics_cls_mtd_get_length(&classes); ++index) {
    const float level = gst_analytics_cls_mtd_get_level(&classes, index);
    if (index > 0 && level <= highest) continue;
    likeliest = gst_analytics_cls_mtd_get_quark(&classes, index);
    highest = level;
  }
  return likeliest;
}

Detection detection_of(GstAnalyticsODMtd& box) {
  gint x = 0;
  gint y = 0;
  gint width = 0;
  gint height = 0;
  gfloat confidence = 0;
  gst_analytics_od_mtd_get_location(&box, &x, &y, &width, &height, &confidence);
  const GQuark label = gst_analytics_od_mtd_get_obj_type(&box);
  return {.area = {x, y, width, height},
          .label = text_of(label != 0 ? label : likeliest_class(box)),
          .confidence = confidence >= 0 ? std::optional(confidence) : std::nullopt};
}

}  // namespace

bool read_analytics(GstBuffer* frame, std::vector<Detection>& detections) {
  gpointer metas = nullptr;
  while (GstMeta* found = gst_buffer_iterate_meta_filtered(frame, &metas,
                                                           GST_ANALYTICS_RELATION_META_API_TYPE)) {
    auto* meta = reinterpret_cast<GstAnalyticsRelationMeta*>(found);
    gpointer state = nullptr;
    GstAnalyticsODMtd box;
    while (gst_analytics_relation_meta_iterate(meta, &state, gst_analytics_od_mtd_get_mtd_type(),
                                               &box) != FALSE) {
      detections.push_back(detection_of(box));
    }
  }
  return true;
}

}  // namespace cufilters::gst
