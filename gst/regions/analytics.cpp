// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/regions/analytics.h"

#include "gst/regions/detection.h"

namespace cufilters::gst {
namespace {

/// A box without a label of its own may have a classification.
GQuark label_of(GstAnalyticsODMtd& box) {
  if (const GQuark own = gst_analytics_od_mtd_get_obj_type(&box)) return own;
  gpointer state = nullptr;
  GstAnalyticsClsMtd classes;
  if (gst_analytics_relation_meta_get_direct_related(box.meta, box.id, GST_ANALYTICS_REL_TYPE_ANY,
                                                     gst_analytics_cls_mtd_get_mtd_type(), &state,
                                                     &classes) == FALSE) {
    return 0;
  }
  const std::optional<gsize> likeliest = likeliest_class(classes);
  return likeliest ? gst_analytics_cls_mtd_get_quark(&classes, *likeliest) : 0;
}

Detection detection_of(GstAnalyticsODMtd& box) {
  gint x = 0;
  gint y = 0;
  gint width = 0;
  gint height = 0;
  gfloat confidence = 0;
  gst_analytics_od_mtd_get_location(&box, &x, &y, &width, &height, &confidence);
  return {.area = {x, y, width, height},
          .label = text_of(label_of(box)),
          .confidence = known_confidence(confidence),
          .analytics_meta = box.meta,
          .analytics_id = box.id};
}

}  // namespace

std::optional<gsize> likeliest_class(GstAnalyticsClsMtd& classes) {
  const auto level = [&](gsize index) { return gst_analytics_cls_mtd_get_level(&classes, index); };
  std::optional<gsize> likeliest;
  for (gsize index = 0; index < gst_analytics_cls_mtd_get_length(&classes); ++index) {
    if (!likeliest || level(index) > level(*likeliest)) likeliest = index;
  }
  return likeliest;
}

bool read_analytics(GstBuffer* frame, std::vector<Detection>& detections) {
  for_each_entry(frame, gst_analytics_od_mtd_get_mtd_type(),
                 [&](GstAnalyticsODMtd& box) { detections.push_back(detection_of(box)); });
  return true;
}

}  // namespace cufilters::gst
