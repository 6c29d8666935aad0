// SPDX-License-Identifier: LGPL-2.1-or-later
// Masks in a GstAnalyticsRelationMeta.
#include <gst/analytics/analytics.h>

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "tests/element/support/analytics.h"
#include "tests/element/support/region_test.h"

namespace cufilters::test {
namespace {

using Ids = std::vector<std::uint8_t>;

Buffer mask_buffer(const Ids& bytes, int width, int height, int stride,
                   GstVideoFormat format = GST_VIDEO_FORMAT_GRAY8) {
  Buffer buffer = buffer_of(bytes);
  std::array<gsize, GST_VIDEO_MAX_PLANES> offsets{};
  std::array<gint, GST_VIDEO_MAX_PLANES> strides{stride};
  gst_buffer_add_video_meta_full(buffer.get(), GST_VIDEO_FRAME_FLAG_NONE, format, width, height, 1,
                                 offsets.data(), strides.data());
  return buffer;
}

GstAnalyticsMtd add_mask(const Buffer& frame, Buffer ids, Area area,
                         std::vector<guint> listed = {1}) {
  GstAnalyticsSegmentationMtd mask;
  EXPECT_TRUE(gst_analytics_relation_meta_add_segmentation_mtd(
      relations_of(frame), ids.release(), GST_SEGMENTATION_TYPE_INSTANCE, listed.size(),
      listed.data(), area.x, area.y, area.width, area.height, &mask));
  return mask;
}

void relate(const GstAnalyticsMtd& from, const GstAnalyticsMtd& to,
            GstAnalyticsRelTypes type = GST_ANALYTICS_REL_TYPE_RELATE_TO) {
  EXPECT_TRUE(gst_analytics_relation_meta_set_relation(from.meta, type, from.id, to.id));
}

class Segments : public RegionTest {
 public:
  testing::AssertionResult weighs(Harness& harness, const Buffer& input,
                                  const Signal& weights) const {
    harness.set_input(picture.info);
    return matches(picture_of(harness.process(share(input)), picture.info),
                   blended(unchanged(whole), picture, weights));
  }

  const std::string masked = element + "region-mask=segmentation ";
  const Buffer frame = buffer_of(picture);
  const Ids ids{0, 7, 0, 9, 7, 7};
  const Signal outline = mask_weights(picture.info, {face, 3, 2, {0, 1, 0, 1, 1, 1}});
};

TEST_P(Segments, AMaskStandsForItsBoxAndABoxWithoutOneStays) {
  relate(add_box(frame, "person", face), add_mask(frame, mask_buffer(ids, 3, 2, 3), face));
  add_box(frame, "person", car);
  relate(add_mask(frame, mask_buffer(ids, 3, 2, 3), everything),
         add_box(frame, "wall", everything));
  Harness harness(masked + "roi-labels=person", hardware());
  EXPECT_TRUE(
      weighs(harness, frame, largest_of({outline, rectangle_weights(picture.info, car, 0)})));
  EXPECT_EQ(harness.total_stats().regions, 2U);
  harness.set("region-mask", "none");
  EXPECT_TRUE(filters_in(harness, share(frame), {face, car}));
}

TEST_P(Segments, RowsMayBePaddedOrTightWhateverTheStrideSays) {
  const auto gives_outline = [&](Buffer mask) {
    const Buffer input = buffer_of(picture);
    add_mask(input, std::move(mask), face);
    Harness harness(masked + "invert-regions=true", hardware());
    return weighs(harness, input, one_minus(outline));
  };
  EXPECT_TRUE(gives_outline(mask_buffer({0, 7, 0, 5, 9, 7, 7, 5}, 3, 2, 4)));
  EXPECT_TRUE(gives_outline(mask_buffer(ids, 3, 2, 4)));
  EXPECT_TRUE(
      gives_outline(mask_buffer({0, 7, 0, 9, 7, 7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, 3, 2, 4)));
  EXPECT_TRUE(gives_outline(
      mask_buffer({0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 1}, 3, 2, 6, GST_VIDEO_FORMAT_GRAY16_LE)));
}

TEST_P(Segments, AMaskOfSeveralClassesIsChosenByItsIds) {
  const GstAnalyticsMtd mask = add_mask(frame, mask_buffer(ids, 3, 2, 3), face, {0, 7, 9});
  std::array levels{1.0F, 0.9F, 0.4F};
  std::array names{g_quark_from_string("background"), g_quark_from_string("person"),
                   g_quark_from_string("cat")};
  GstAnalyticsClsMtd classes;
  gst_analytics_relation_meta_add_cls_mtd(mask.meta, 3, levels.data(), names.data(), &classes);
  relate(mask, classes, GST_ANALYTICS_REL_TYPE_N_TO_N);
  const Signal person = mask_weights(picture.info, {face, 3, 2, {0, 1, 0, 0, 1, 1}});
  const Signal cat = mask_weights(picture.info, {face, 3, 2, {0, 0, 0, 1, 0, 0}});

  Harness harness(masked + "roi-labels=cat", hardware());
  EXPECT_TRUE(weighs(harness, frame, cat));
  harness.set("roi-labels", "*");
  EXPECT_TRUE(weighs(harness, frame, largest_of({person, cat})));
  harness.set("min-confidence", "0.5");
  EXPECT_TRUE(weighs(harness, frame, person));
}

TEST_P(Segments, AMissedMaskIsHeldAsItsBoxUnlessThatWouldSpareMore) {
  add_mask(frame, mask_buffer(ids, 3, 2, 3), face);
  Harness harness(masked + "region-hold=1", hardware());
  EXPECT_TRUE(weighs(harness, frame, outline));
  EXPECT_TRUE(filters(harness, {face}));
  Harness inverted(masked + "region-hold=1 invert-regions=true", hardware());
  EXPECT_TRUE(weighs(inverted, frame, one_minus(outline)));
  EXPECT_TRUE(filters(inverted, {everything}));
}

TEST_P(Segments, AMalformedMaskIsToldOfOnceAndMoreIsFiltered) {
  const auto check = [&](const Buffer& mask, const Area& area, const char* cause) {
    const Buffer input = buffer_of(picture);
    relate(add_box(input, "person", face), add_mask(input, share(mask), area));
    for (const bool inverted : {false, true}) {
      Harness harness(masked + (inverted ? "invert-regions=true" : ""), hardware());
      for (int turn = 0; turn < 2; ++turn)
        EXPECT_TRUE(filters_in(harness, share(input), {inverted ? everything : face}));
      expect_one_warning(harness, {"region-mask", cause});
    }
  };
  check(mask_buffer(ids, 30, 20, 30), face, "6 bytes, too few");
  check(mask_buffer(ids, 50000, 50000, 50000), face, "50000x50000 samples");
  check(mask_buffer(ids, 3, 2, 3), {5, 5, 0, 9}, "lies over 0x9");
}

INSTANTIATE_TEST_SUITE_P(, Segments, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
