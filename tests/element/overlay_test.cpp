// SPDX-License-Identifier: LGPL-2.1-or-later
// Text and subtitles that travel beside the frame, in a GstVideoOverlayCompositionMeta.
#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/pipeline.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

constexpr const char* kWithOverlays =
    "video/x-raw(memory:SystemMemory,meta:GstVideoOverlayComposition)";

class Overlays : public ElementTest {
 public:
  /// The frame that comes out of `textoverlay ! elements`, into a sink that would draw overlays.
  Buffer captioned(const std::string& elements) const {
    Harness harness("textoverlay text=Hello ! " + elements, hardware());
    gst_harness_add_propose_allocation_meta(harness.get(),
                                            GST_VIDEO_OVERLAY_COMPOSITION_META_API_TYPE, nullptr);
    harness.set_input(picture.info);
    Buffer frame = buffer_of(picture);
    frame->pts = 0;
    frame->duration = kFrameTime;
    return harness.process(std::move(frame));
  }

  const Picture picture = smooth({"I420", 160, 120});
};

bool has_overlay(const Buffer& frame) {
  return gst_buffer_get_video_overlay_composition_meta(frame.get()) != nullptr;
}

TEST_P(Overlays, PassBesideTheFilteredFrameWhereTheCapsAskForThat) {
  const Chain chain{MedianSettings{}, GraySettings{}};
  const Buffer output = captioned("capsfilter caps=\"" + std::string(kWithOverlays) + "\" ! " +
                                  describe(chain, " ! queue ! "));
  EXPECT_TRUE(has_overlay(output));
  EXPECT_TRUE(
      is_same(picture_of(output, picture.info), checked_cpu_result(chain, {picture}).front()));
}

TEST_P(Overlays, AreDrawnAndFilteredWhereUpstreamCanDrawThem) {
  const Picture drawn = picture_of(captioned("capsfilter caps=video/x-raw"), picture.info);
  ASSERT_FALSE(is_same(drawn, picture));
  const Buffer output = captioned("cumedian");
  EXPECT_FALSE(has_overlay(output));
  EXPECT_TRUE(is_filtered(picture_of(output, picture.info), MedianSettings{}, drawn));
}

TEST_P(Overlays, KeepTheirCapsFeatureAcrossAChangeOfFormat) {
  Harness harness("cugray", hardware());
  harness.require_output_caps(kWithOverlays + std::string(",format=GRAY8"));
  harness.set_input_caps(caps_text(picture.info, kWithOverlays));
  harness.process(buffer_of(picture));
  EXPECT_TRUE(gst_caps_is_subset(harness.output_caps().get(), parse_caps(kWithOverlays).get()));
}

INSTANTIATE_TEST_SUITE_P(, Overlays, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
