// SPDX-License-Identifier: LGPL-2.1-or-later
// What must hold for any filter. tests/filters supplies the settings.
#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <string>
#include <tuple>
#include <vector>

#include "tests/backend/fixture.h"
#include "tests/filters/filter.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

struct Size {
  int width;
  int height;
};

/// Rows aligned for the widest access, for words only, for samples only, and with no padding.
std::vector<Spacing> spacings_for(const VideoFormat& format) {
  return {kAligned.source, {16, 4}, {16, format.sample_bytes()}, {}};
}

using FilterOnHardware = std::tuple<std::size_t, Hardware>;

class EveryFilter : public testing::TestWithParam<FilterOnHardware> {
 protected:
  void SetUp() override { fill_panel(panel_, std::get<Hardware>(GetParam())); }

  /// Each border in turn.
  Settings with_next_border(const Settings& settings) {
    return with_border(settings, in_turn(filter_.borders, turn_++));
  }
  void skip_a_border() { ++turn_; }

  const FilterCases& filter_ = all_filters().at(std::get<std::size_t>(GetParam()));
  Panel panel_;

 private:
  std::size_t turn_ = 0;
};

/// Instruction sets without a fused multiply-add would take minutes over large frames. These run
/// on the best one only, and compare ways of sharing out the work.
class EveryFilterAtScale : public EveryFilter {
 protected:
  void SetUp() override {
    if (std::get<Hardware>(GetParam()) == Hardware::cuda) return EveryFilter::SetUp();
    panel_.add_cpu(1);
    panel_.add_cpu(3);
  }
};

TEST_P(EveryFilter, MatchesInEveryFormat) {
  for (const VideoFormat& format : all_formats()) {
    for (const auto [width, height] : {Size{1, 1}, {2, 2}, {7, 5}, {32, 16}, {37, 19}}) {
      const Picture input = noise({format.name, width, height});
      for (const Settings& settings : filter_.typical)
        panel_.check(with_next_border(settings), input);
    }
    skip_a_border();
  }
}

TEST_P(EveryFilter, MatchesWithEveryBorder) {
  for (const char* format : kFrameKinds) {
    for (const auto [width, height] : {Size{1, 1}, {2, 2}, {7, 5}, {37, 19}}) {
      const Picture input = noise({format, width, height});
      for (const Settings& settings : filter_.typical) {
        for (const Border border : filter_.borders)
          panel_.check(with_border(settings, border), input);
      }
    }
  }
}

TEST_P(EveryFilter, MatchesAcrossTilesWithEveryBorder) {
  for (const char* format : kPlaneKinds) {
    const Picture input = smooth({format, 291, 141});
    for (const Border border : filter_.borders) {
      panel_.check(with_border(filter_.typical.front(), border), input);
    }
    for (std::size_t index = 1; index < filter_.typical.size(); ++index) {
      panel_.check(with_next_border(filter_.typical[index]), input);
    }
  }
}

TEST_P(EveryFilter, MatchesOnWideFrames) {
  constexpr std::array kWidths{1025, 1040, 2067};
  std::size_t turn = 0;
  for (const char* format : kFrameKinds) {
    const Picture input = noise({format, in_turn(kWidths, turn++), 9});
    for (const Settings& settings : filter_.typical)
      panel_.check(with_next_border(settings), input);
  }
}

TEST_P(EveryFilterAtScale, MatchesOnTheLongestRowsAndColumns) {
  for (const char* format : {"NV12", "RGB", "ARGB", "GRAY16_LE", "P010_10LE", "UYVY"}) {
    for (const auto [width, height] : {Size{kMaxFrameSide, 2}, {1, kMaxFrameSide}}) {
      const Picture input = noise({format, width, height});
      panel_.check(filter_.typical.front(), input);
      panel_.check(filter_.typical.back(), input);
    }
  }
}

TEST_P(EveryFilter, MatchesAtEveryLengthOfRowTail) {
  for (int width = 1; width <= 66; ++width) {
    const int height = 1 + width % 10;
    for (const char* format : kPlaneKinds) {
      const Picture input = noise({format, width, height}, width);
      for (const Settings& settings : filter_.typical) panel_.check(settings, input, {});
    }
    for (const char* format : {"YUY2", "GRAY16_BE", "ARGB64", "GBR"}) {
      panel_.check(in_turn(filter_.typical, width), noise({format, width, height}, width), {});
    }
  }
}

TEST_P(EveryFilter, MatchesWithAnyStrideAndOffset) {
  for (const char* format : kFrameKinds) {
    const Picture input = noise({format, 149, 21});
    const std::vector<Spacing> sources = spacings_for(*input.info.format);
    for (const Settings& settings : filter_.typical) {
      const std::vector<Spacing> targets = spacings_for(*output_of(settings, input.info).format);
      for (std::size_t index = 0; index < sources.size(); ++index) {
        panel_.check(settings, input, {sources[index], targets[index]});
      }
      panel_.check(settings, input, {sources[0], targets[2]});
      panel_.check(settings, input, {sources[2], targets[0]});
    }
  }
}

TEST_P(EveryFilter, MatchesAtTheLimitsOfItsProperties) {
  for (const char* format : kPlaneKinds) {
    const VideoInfo info(format, 45, 23);
    for (const Picture& input : {smooth(info), binary_noise(info)}) {
      for (const Settings& settings : filter_.limits) panel_.check(settings, input);
    }
  }
}

TEST_P(EveryFilter, MatchesWithAWindowWiderThanTheFrame) {
  for (const VideoInfo& info : {VideoInfo("GRAY8", 1, 1),
                                {"GRAY16_LE", 2, 2},
                                {"RGBA", 2, 2},
                                {"NV12", 7, 5},
                                {"YUY2", 3, 2}}) {
    const Picture input = noise(info);
    for (const Border border : filter_.borders)
      panel_.check(with_border(filter_.widest, border), input);
  }
}

TEST_P(EveryFilter, FiltersOnlyTheChosenComponents) {
  for (const VideoFormat& format : all_formats()) {
    const Picture input = noise({format.name, 35, 11});
    for (const Settings& settings : filter_.typical) {
      const Settings on_black = with_border(settings, Border::black);
      panel_.check(with_components(on_black, {.luma_only = true}), input);
      panel_.check(with_components(on_black, {.filter_alpha = true}), input);
      if (format.has(Component::alpha))
        panel_.check(with_components(on_black, {true, true}), input);
    }
  }
}

TEST_P(EveryFilter, MatchesInLimitedAndFullRange) {
  for (const char* format :
       {"GRAY8", "GRAY16_LE", "I420", "I420_10LE", "P010_10LE", "BGRx", "UYVY", "GBR_12LE"}) {
    for (const Range range : {Range::limited, Range::full}) {
      const Picture input = smooth({format, 35, 11, range});
      for (const Settings& settings : filter_.typical) {
        panel_.check(with_border(settings, Border::black), input);
      }
    }
  }
}

TEST_P(EveryFilter, FiltersEachFieldByItself) {
  for (const char* format : kFrameKinds) {
    for (const int height : {1, 2, 3, 6, 23}) {
      const Picture input = noise({format, 21, height, Range::usual, Scan::interlaced});
      for (const Settings& settings : filter_.typical)
        panel_.check(with_next_border(settings), input);
    }
    skip_a_border();
  }
}

TEST_P(EveryFilter, FollowsAStreamUntilItsHistoryIsForgotten) {
  for (const char* format : kFrameKinds) {
    for (const Scan scan : {Scan::progressive, Scan::interlaced}) {
      const VideoInfo info(format, 21, 10, Range::usual, scan);
      const Settings& settings = filter_.typical.front();
      const Picture first = panel_.check(settings, noise(info));
      for (const double contrast : {1.0, 0.2, 0.6})
        panel_.check_next(settings, smooth(info, 2, contrast));
      EXPECT_EQ(first_difference(panel_.check(settings, noise(info)), first), std::nullopt)
          << format;
    }
  }
}

TEST_P(EveryFilter, MatchesOnFlatFramesAndSmoothingKeepsThem) {
  for (const char* format : kPlaneKinds) {
    const VideoInfo info(format, 19, 6);
    const int odd_level = info.format->max_value() * 5 / 7;
    for (const Picture& input : {all_zero(info), all_max(info), flat(info, odd_level)}) {
      for (const auto* list : {&filter_.typical, &filter_.limits}) {
        for (const Settings& settings : *list) {
          const Picture output = panel_.check(settings, input);
          if (!filter_.keeps_flat_frames) continue;
          ASSERT_EQ(first_difference(output, input), std::nullopt)
              << describe(settings) << " on " << describe(info);
        }
      }
    }
  }
}

TEST_P(EveryFilter, DoesNotOverflowInTheWidestWindow) {
  for (const char* format : {"GRAY8", "GRAY16_LE"}) {
    const Picture input = all_max({format, 5, 3});
    const Picture output = panel_.check(filter_.widest, input);
    if (filter_.keeps_flat_frames) {
      EXPECT_EQ(first_difference(output, input), std::nullopt) << format;
    }
  }
}

TEST_P(EveryFilter, ChangesNothingOnlyWithNeutralSettings) {
  for (const char* format : kFrameKinds) {
    const Picture input = noise({format, 149, 21});
    const Settings& typical = filter_.typical.front();
    // A filter with history may leave a stream's first frame as it is.
    panel_.check(typical, smooth(input.info));
    EXPECT_EQ(plan_for(typical, input.info)->changes_nothing(),
              !first_difference(panel_.check_next(typical, input), input))
        << format;
    for (const Settings& settings : filter_.neutral) {
      SCOPED_TRACE(describe(settings) + " on " + format);
      EXPECT_TRUE(plan_for(settings, input.info)->changes_nothing());
      EXPECT_EQ(first_difference(panel_.check(settings, input), input), std::nullopt);
    }
  }
}

TEST_P(EveryFilterAtScale, GivesOneResultOnRepeats) {
  const Picture input = noise({"NV12", 300, 140});
  panel_.check_agreement(filter_.typical.front(), input, 100);
  for (const Settings& settings : filter_.typical) panel_.check_agreement(settings, input, 5);
}

TEST_P(EveryFilterAtScale, GivesTheSameBytesAt1080p) {
  for (const char* format : {"P010_10LE", "RGB", "BGRA", "YUY2"}) {
    panel_.check_agreement(filter_.typical.front(), smooth({format, 1920, 1080}));
  }
  const Picture gray = smooth({"GRAY8", 1920, 1080});
  for (const Settings& settings : filter_.typical) panel_.check_agreement(settings, gray);
}

TEST_P(EveryFilterAtScale, GivesTheSameBytesAt4K) {
  panel_.check_agreement(filter_.typical.front(), noise({"NV12", 3840, 2160}));
}

std::string case_name(const testing::TestParamInfo<FilterOnHardware>& info) {
  const auto [index, hardware] = info.param;
  return all_filters().at(index).name + '_' + testing::PrintToString(hardware);
}

auto every_filter_on_all_hardware() {
  return testing::Combine(testing::Range(std::size_t{0}, all_filters().size()), all_hardware());
}

INSTANTIATE_TEST_SUITE_P(, EveryFilter, every_filter_on_all_hardware(), case_name);
INSTANTIATE_TEST_SUITE_P(, EveryFilterAtScale, every_filter_on_all_hardware(), case_name);

}  // namespace
}  // namespace cufilters::test
