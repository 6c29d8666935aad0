// SPDX-License-Identifier: LGPL-2.1-or-later
// What only the CPU back end promises.
#include <gtest/gtest.h>

#include "tests/backend/filter_cases.h"
#include "tests/backend/fixture.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

TEST(Cpu, GivesTheSameBytesWithAnyThreadCount) {
  Panel panel;
  for (const int threads : {1, 0, 2, 3, 7, 64}) panel.add_cpu(threads);
  for (const VideoInfo& info :
       {VideoInfo("NV12", 853, 481), VideoInfo("RGBA", 4000, 3), VideoInfo("GRAY16_LE", 90, 2001),
        VideoInfo("YUY2", 301, 255), VideoInfo("I420", 404, 720, Range::usual, Scan::interlaced)}) {
    const Picture input = smooth(info);
    for (const FilterCases& filter : all_filters()) {
      for (const Settings& settings : filter.typical) {
        panel.check_agreement(with_border(settings, Border::wrap), input);
      }
    }
  }
}

TEST(Cpu, TakesOddAddressesAndNegativeStrides) {
  constexpr Spacing kOdd{.alignment = 2, .slack = 1};
  constexpr Spacing kBottomUp{.alignment = 4, .bottom_up = true};
  Panel panel;
  panel.add_cpu_targets();
  for (const char* format : kFrameKinds) {
    const Picture input = noise({format, 75, 13});
    for (const FilterCases& filter : all_filters()) {
      for (const Settings& settings : filter.typical) {
        panel.check(settings, input, {kOdd, kBottomUp});
        panel.check(settings, input, {kBottomUp, kOdd});
      }
    }
  }
}

}  // namespace
}  // namespace cufilters::test
