// SPDX-License-Identifier: LGPL-2.1-or-later
// What the detectors' colour map takes from the caps.
#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

constexpr SobelSettings kSobelInColour{.drawing = {.scale = 0.25, .colormap = Colormap::brewer}};

using Colours = ElementTest;

TEST_P(Colours, FollowTheMatrixAndTheRangeOfTheCaps) {
  Harness harness(describe(kSobelInColour), hardware());
  for (const char* format : {"I420", "YUY2", "P010_10LE"}) {
    for (const YuvMatrix matrix : kYuvMatrices) {
      for (const Range range : {Range::limited, Range::full}) {
        const Picture input = noise(VideoInfo(format, 21, 9, range, Scan::progressive, matrix));
        EXPECT_TRUE(is_filtered(harness.result_of(input), kSobelInColour, input));
      }
    }
  }
}

TEST_P(Colours, AreBt601WhereTheCapsNameNoMatrix) {
  const Picture input = noise(VideoInfo("I420", 21, 9));
  Harness harness(describe(kSobelInColour), hardware());
  harness.set_input_caps(caps_text(input.info) + ",colorimetry=(string)2:0:0:0");
  EXPECT_TRUE(is_filtered(picture_of(harness.process(buffer_of(input)), input.info), kSobelInColour,
                          input));
}

TEST_P(Colours, LeaveAGrayFormatGrayWithOneWarning) {
  for (const Settings& gray : Chain{SobelSettings{}, LinesSettings{}, LaplacianSettings{}}) {
    Harness harness(describe(gray), hardware());
    harness.process(noise(VideoInfo("GRAY8", 21, 9)));
    EXPECT_TRUE(harness.take_warnings().empty());

    for (const char* format : {"GRAY8", "GRAY8", "GRAY16_BE"}) {
      harness.set("colormap", "brewer");
      const Picture input = noise(VideoInfo(format, 21, 9));
      EXPECT_TRUE(is_filtered(harness.result_of(input), gray, input));
    }
    const std::vector<Complaint> warnings = harness.take_warnings();
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(warnings[0].mentions("colormap")) << warnings[0].text;
  }
}

INSTANTIATE_TEST_SUITE_P(, Colours, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
