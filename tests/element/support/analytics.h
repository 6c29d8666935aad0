// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/analytics/analytics.h>
#include <gtest/gtest.h>

#include "core/regions/region_settings.h"
#include "tests/element/support/owned.h"

namespace cufilters::test {

inline GstAnalyticsRelationMeta* relations_of(const Buffer& frame) {
  GstAnalyticsRelationMeta* meta = gst_buffer_get_analytics_relation_meta(frame.get());
  return meta != nullptr ? meta : gst_buffer_add_analytics_relation_meta(frame.get());
}

inline GstAnalyticsODMtd add_box(const Buffer& frame, const char* label, Area area,
                                 float confidence = 0.9F) {
  GstAnalyticsODMtd box;
  EXPECT_TRUE(gst_analytics_relation_meta_add_od_mtd(relations_of(frame),
                                                     g_quark_from_string(label), area.x, area.y,
                                                     area.width, area.height, confidence, &box));
  return box;
}

}  // namespace cufilters::test
