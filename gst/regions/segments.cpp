// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cstddef>
#include <utility>

#include "gst/regions/analytics.h"
#include "gst/regions/detection.h"
#include "gst/support/refs.h"

namespace cufilters::gst {
namespace {

/// Segmenters differ in which way they state it.
unsigned relation_between(const GstAnalyticsMtd& entry, guint other) {
  return unsigned{gst_analytics_relation_meta_get_relation(entry.meta, entry.id, other)} |
         unsigned{gst_analytics_relation_meta_get_relation(entry.meta, other, entry.id)};
}

Segment segment_of(const GstAnalyticsSegmentationMtd& mask) {
  gint x = 0;
  gint y = 0;
  guint width = 0;
  guint height = 0;
  // The frame's meta keeps a reference too.
  const Ref<GstBuffer> ids(gst_analytics_segmentation_mtd_get_mask(&mask, &x, &y, &width, &height));
  return {ids.get(), {x, y, width, height}};
}

/// Returns whether it has a box.
bool give_to_boxes(const GstAnalyticsSegmentationMtd& mask, std::size_t boxes,
                   std::vector<Detection>& detections) {
  Segment segment = segment_of(mask);
  for (std::size_t index = 0; index < boxes; ++index) {
    const Detection box = detections[index];
    if (box.analytics_meta != mask.meta || relation_between(mask, box.analytics_id) == 0) continue;
    segment.belongs_to_box = true;
    (box.segment ? detections.emplace_back(box) : detections[index]).segment = segment;
  }
  return segment.belongs_to_box;
}

/// It is one object, unless it has a class for each of its ids.
void add_alone(const GstAnalyticsSegmentationMtd& mask, std::vector<Detection>& detections) {
  Segment segment = segment_of(mask);
  const auto add = [&](GstAnalyticsClsMtd& classes, gsize index) {
    detections.push_back(
        {.area = segment.area,
         .label = text_of(gst_analytics_cls_mtd_get_quark(&classes, index)),
         .confidence = known_confidence(gst_analytics_cls_mtd_get_level(&classes, index)),
         .segment = segment});
  };

  bool is_classified = false;
  for_each_entry(mask.meta, gst_analytics_cls_mtd_get_mtd_type(), [&](GstAnalyticsClsMtd& classes) {
    const unsigned relation = relation_between(mask, classes.id);
    const std::optional<gsize> likeliest = relation != 0 ? likeliest_class(classes) : std::nullopt;
    if (!likeliest || std::exchange(is_classified, true)) return;
    const gsize count = gst_analytics_segmentation_mtd_get_region_count(&mask);
    if ((relation & GST_ANALYTICS_REL_TYPE_N_TO_N) == 0 ||
        count != gst_analytics_cls_mtd_get_length(&classes)) {
      return add(classes, *likeliest);
    }
    for (gsize index = 0; index < count; ++index) {
      segment.id = gst_analytics_segmentation_mtd_get_region_id(&mask, index);
      if (segment.id != 0) add(classes, index);  // 0 is the background
    }
  });
  if (!is_classified) detections.push_back({.area = segment.area, .label = {}, .segment = segment});
}

}  // namespace

bool read_segments(GstBuffer* frame, std::vector<Detection>& detections) {
  const std::size_t boxes = detections.size();
  for_each_entry(frame, gst_analytics_segmentation_mtd_get_mtd_type(),
                 [&](const GstAnalyticsSegmentationMtd& mask) {
                   if (!give_to_boxes(mask, boxes, detections)) add_alone(mask, detections);
                 });
  return true;
}

}  // namespace cufilters::gst
