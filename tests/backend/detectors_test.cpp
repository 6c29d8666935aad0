// SPDX-License-Identifier: LGPL-2.1-or-later
// What the detectors promise beyond every_filter_test.cpp.
#include <gtest/gtest.h>

#include <cstddef>
#include <vector>

#include "tests/backend/fixture.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

using Detecting = HardwareTest;

const std::vector<Settings> kInColour{
    SobelSettings{.drawing = {.scale = 0.3, .colormap = Colormap::brewer}},
    LinesSettings{.drawing = {.scale = 2, .colormap = Colormap::brewer}},
    SobelSettings{.drawing = {.scale = 0.3, .colormap = Colormap::inferno}},
    LaplacianSettings{.sigma = 0.8, .drawing = {.scale = 2, .colormap = Colormap::inferno}},
    LaplacianSettings{.sigma = 0.8, .drawing = {.scale = 2, .colormap = Colormap::brewer}}};

TEST_P(Detecting, ColoursFollowTheMatrixAndTheRange) {
  std::size_t turn = 0;
  for (const char* format :
       {"NV21", "YUY2", "AYUV", "I422_10LE", "P012_LE", "Y444_16LE", "ARGB64"}) {
    for (const YuvMatrix matrix : kYuvMatrices) {
      for (const Range range : {Range::limited, Range::full}) {
        panel_.check(in_turn(kInColour, turn++),
                     noise({format, 35, 11, range, Scan::progressive, matrix}));
      }
    }
  }
}

// At some heights a field's last chroma row has one luma row, and at others a luma row has none.
TEST_P(Detecting, SubsampledColoursComeFromTheirOwnField) {
  for (const char* format : {"NV12", "A420", "P010_10LE", "UYVY"}) {
    for (int height = 1; height <= 12; ++height) {
      panel_.check(in_turn(kInColour, height),
                   noise({format, 8 + height % 5, height, Range::usual, Scan::interlaced}));
    }
  }
}

TEST_P(Detecting, LaplacianAnswersAFlatFrameWithZero) {
  for (const VideoInfo& info : {VideoInfo("GRAY8", 9, 3), {"GRAY16_LE", 9, 3}, {"P016_LE", 9, 3}}) {
    const int middle = (info.black() + info.white() + 1) / 2;
    for (const int level : {0, 1, 46811, 65535}) {
      const Picture input = flat(info, level & info.format->max_value());
      for (LaplacianSettings settings : {LaplacianSettings{},
                                         {.sigma = 0.5, .drawing = {.scale = 4}},
                                         {.sigma = 0.5, .drawing = {.scale = 64}},
                                         {.drawing = {.scale = 64}},
                                         {.sigma = 5, .radius = 2, .drawing = {.scale = 64}},
                                         {.sigma = 16, .drawing = {.scale = 64}}}) {
        SCOPED_TRACE(describe(settings) + " on " + describe(info));
        EXPECT_EQ(panel_.check(settings, input).components.at(Component::luma).values(),
                  Plane(info.width, info.height, middle).values());
        settings.output = LaplacianOutput::magnitude;
        EXPECT_EQ(panel_.check(settings, input).components.at(Component::luma).values(),
                  Plane(info.width, info.height, info.black()).values());
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Detecting, all_hardware(), testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
