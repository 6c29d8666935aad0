// SPDX-License-Identifier: LGPL-2.1-or-later
// A build without GStreamer's analytics library, behind a detector that has it.
#include <array>

#include "tests/element/support/region_test.h"

namespace cufilters::test {
namespace {

/// Empty, under the real one's name.
const GstMetaInfo* relation_meta() {
  static std::array<const gchar*, 1> no_tags{};
  static const GstMetaInfo* const info = gst_meta_register(
      gst_meta_api_type_register("GstAnalyticsRelationMetaAPI", no_tags.data()),
      "GstAnalyticsRelationMeta", sizeof(GstMeta),
      [](GstMeta*, gpointer, GstBuffer*) -> gboolean { return TRUE; }, nullptr, nullptr);
  return info;
}

class AbsentAnalytics : public RegionTest {};

TEST_P(AbsentAnalytics, BoxesThatCannotBeReadAreToldOfOnce) {
  const Buffer frame = with_metas(picture, {{"face", face}});
  gst_buffer_add_meta(frame.get(), relation_meta(), nullptr);
  Harness harness(element, hardware());
  EXPECT_TRUE(filters_in(harness, share(frame), {everything}));
  EXPECT_TRUE(harness.take_warnings().empty());

  harness.set("roi-labels", "face");
  for (int count = 0; count < 3; ++count) EXPECT_TRUE(filters_in(harness, share(frame), {face}));
  expect_one_warning(harness, {"roi-labels", "GstAnalytics", "gstreamer-analytics-1.0"});
}

INSTANTIATE_TEST_SUITE_P(, AbsentAnalytics, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
