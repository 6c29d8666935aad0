// SPDX-License-Identifier: LGPL-2.1-or-later
// A confined filter against the same filter on the whole frame, which other tests hold to its
// definition.
#include "tests/reference/regions.h"

#include <gtest/gtest.h>

#include <cstddef>
#include <vector>

#include "tests/backend/fixture.h"
#include "tests/filters/filter.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

/// Every kind of work that a back end may do, for each filter that takes regions.
std::vector<Settings> confinable_settings() {
  std::vector<Settings> all{SobelSettings{.drawing = {.scale = 0.3, .colormap = Colormap::brewer}}};
  for (const FilterCases& filter : all_filters()) {
    if (!filter.takes_regions || !filter.regions_show_whole_result) continue;
    all.insert(all.end(), filter.typical.begin(), filter.typical.end());
  }
  return all;
}

class Confined : public testing::TestWithParam<Hardware> {
 protected:
  // Regions are the drivers' business, and the same for every instruction set.
  void SetUp() override {
    if (GetParam() == Hardware::cuda) return fill_panel(panel_, Hardware::cuda);
    panel_.add_cpu(1);
    panel_.add_cpu(3);
  }

  void check(const Settings& settings, const Picture& input, const std::vector<Area>& areas,
             bool inverted) {
    const Picture whole = panel_.check_agreement(settings, input);
    panel_.check_confined(settings, {.areas = areas, .inverted = inverted}, input,
                          confined(whole, input, areas, inverted));
  }

  Panel panel_;
  const std::vector<Settings> settings_ = confinable_settings();
};

TEST_P(Confined, MatchesInEveryFormat) {
  // Odd edges, overlap, half off the frame, and two that share a chroma sample.
  const std::vector<Area> areas{{3, 1, 9, 6},  {8, 5, 30, 3}, {-5, 11, 8, 40},
                                {38, 7, 1, 5}, {39, 7, 2, 4}, {66, -2, 9, 3}};
  std::size_t turn = 0;
  for (const VideoFormat& format : all_formats()) {
    for (const Scan scan : {Scan::progressive, Scan::interlaced}) {
      for (const bool inverted : {false, true}) {
        const Picture input = noise({format.name, 69 + static_cast<int>(turn % 2),
                                     16 + static_cast<int>(turn % 5), Range::usual, scan});
        check(in_turn(settings_, turn++), input, areas, inverted);
      }
    }
  }
}

TEST_P(Confined, SkipsNothingThatShowsInALargeFrame) {
  const std::vector<Area> areas{{127, 63, 2, 2},   {255, 31, 70, 100},  {511, 127, 1, 1},
                                {1024, 192, 3, 1}, {1090, 150, 50, 90}, {-20, 190, 21, 3}};
  std::size_t turn = 0;
  for (const Settings& settings : settings_) {
    for (int i = 0; i < 3; ++i, ++turn) {
      const Scan scan = turn % 7 == 0 ? Scan::interlaced : Scan::progressive;
      check(with_border(settings, in_turn(kBorders, turn / 2)),
            noise({in_turn(kFrameKinds, turn), 1104, 200, Range::usual, scan}), areas, false);
    }
  }
}

TEST_P(Confined, TakesNoRectangleAndAsManyAsAllowed) {
  std::vector<Area> dots;
  dots.reserve(kMostRectangles);
  for (int i = 0; i < kMostRectangles; ++i) dots.push_back({i % 64 * 3, i / 64 * 2, 2, 1});
  for (const bool inverted : {false, true}) {
    check(BoxBlurSettings{.radius = 4}, noise({"NV12", 200, 40}), dots, inverted);
    check(BoxBlurSettings{.radius = 4}, noise({"NV12", 200, 40}), {}, inverted);
  }
}

TEST_P(Confined, TakesALatticeOfThousandsOfPieces) {
  constexpr int kLines = 70;
  constexpr int kPitch = 16;
  constexpr int kSide = kLines * kPitch;
  std::vector<Area> lattice;
  for (int at = 0; at < kSide; at += kPitch) {
    lattice.insert(lattice.end(), {{at, 0, 1, kSide}, {0, at, kSide, 1}});
  }
  check(BoxBlurSettings{.radius = 2}, noise({"GRAY8", kSide, kSide}), lattice, false);
}

TEST_P(Confined, ReadsAllThatAWideBlurReaches) {
  for (const Border border : kBorders) {
    for (const BlurSettings& blur : {BlurSettings{.sigma = 17}, {.sigma = 9, .sigma_y = 2}}) {
      check(with_border(blur, border), noise({"NV12", 40, 600}),
            {{3, 0, 9, 2}, {5, 301, 20, 7}, {0, 597, 4, 3}}, false);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Confined, all_hardware(), testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
