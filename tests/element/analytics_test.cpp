// SPDX-License-Identifier: LGPL-2.1-or-later
// Detectors' boxes in a GstAnalyticsRelationMeta.
#include <gst/analytics/analytics.h>

#include <array>

#include "tests/element/support/analytics.h"
#include "tests/element/support/region_test.h"

namespace cufilters::test {
namespace {

class Analytics : public RegionTest {
 public:
  const Buffer frame = buffer_of(picture);
};

TEST_P(Analytics, BoxesAreChosenByLabel) {
  add_box(frame, "Face", face);
  add_box(frame, "car", car);
  add_box(frame, nullptr, {-4, -6, 10, 10});
  Harness harness(element + "roi-labels=face", hardware());
  EXPECT_TRUE(filters_in(harness, share(frame), {face}));
  harness.set("roi-labels", "*");
  EXPECT_TRUE(filters_in(harness, share(frame), {face, car, {0, 0, 6, 4}}));
  harness.set("roi-labels", "faces");
  EXPECT_TRUE(filters_in(harness, share(frame), {}));
  expect_one_warning(harness, {"'faces'", "'Face'"});
}

TEST_P(Analytics, AMetaWithoutBoxesChoosesNothing) {
  gst_buffer_add_analytics_relation_meta(frame.get());
  Harness harness(element + "roi-labels=*", hardware());
  EXPECT_TRUE(filters_in(harness, share(frame), {}));
}

TEST_P(Analytics, ABoxWithoutALabelTakesItsLikeliestClass) {
  const GstAnalyticsODMtd box = add_box(frame, nullptr, face);
  std::array levels{0.2F, 0.7F, 0.1F};
  std::array names{g_quark_from_string("car"), g_quark_from_string("face"),
                   g_quark_from_string("cat")};
  GstAnalyticsClsMtd classes;
  gst_analytics_relation_meta_add_cls_mtd(box.meta, 3, levels.data(), names.data(), &classes);
  gst_analytics_relation_meta_set_relation(box.meta, GST_ANALYTICS_REL_TYPE_RELATE_TO, box.id,
                                           classes.id);
  add_box(frame, "car", car);
  Harness harness(element + "roi-labels=face", hardware());
  EXPECT_TRUE(filters_in(harness, share(frame), {face}));
}

TEST_P(Analytics, WeakBoxesAreLeftOut) {
  const Area unrated{50, 2, 12, 8};
  add_box(frame, "face", face, 0.7F);
  add_box(frame, "face", car, 0.69F);
  add_box(frame, "face", unrated, -1);
  Harness harness(element + "roi-labels=face min-confidence=0.7", hardware());
  EXPECT_TRUE(filters_in(harness, share(frame), {face, unrated}));
}

TEST_P(Analytics, ABoxInTwoFormsCountsOnce) {
  // Counted twice, these would be too many, and their bounding box would be filtered.
  for (int pair = 0; pair < 300; ++pair) {
    for (const Area& area : {face, car}) {
      add_box(frame, "face", area, area == face ? 0.9F : 0.2F);
      add_roi(frame, "face", area);
    }
  }
  Harness harness(element + "roi-labels=face", hardware());
  EXPECT_TRUE(filters_in(harness, share(frame), {face, car}));
  harness.set("min-confidence", "0.5");
  EXPECT_TRUE(filters_in(harness, share(frame), {face}));
}

TEST_P(Analytics, AnotherObjectInTheSamePlaceCountsByItself) {
  add_box(frame, "person", face, 0.1F);
  add_roi(frame, "face", face);
  Harness harness(element + "roi-labels=face min-confidence=0.5", hardware());
  EXPECT_TRUE(filters_in(harness, share(frame), {face}));
}

TEST_P(Analytics, ABoxWithItsCornersSwappedCountsAndIsToldOf) {
  add_box(frame, "face", {41, 28, -30, -21});
  Harness harness(element + "roi-labels=face", hardware());
  EXPECT_TRUE(filters_in(harness, share(frame), {face}));
  expect_one_warning(harness, {"a box of -30x-21"});
}

TEST_P(Analytics, BoxesPassThroughToTheNextFilter) {
  add_box(frame, "face", face);
  Harness harness("cuconvolve kernel=1 bias=0.0001 ! " + element + "roi-labels=face", hardware());
  EXPECT_TRUE(filters_in(harness, share(frame), {face}));
}

INSTANTIATE_TEST_SUITE_P(, Analytics, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
