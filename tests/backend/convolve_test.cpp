// SPDX-License-Identifier: LGPL-2.1-or-later
// What cuconvolve promises beyond every_filter_test.cpp.
#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <vector>

#include "tests/backend/fixture.h"
#include "tests/filters/filter.h"
#include "tests/support/kernels.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

class Convolving : public HardwareTest {
 protected:
  void check_small_kernels(const Picture& input, Placement placement = kAligned) {
    for (const int side : {3, 5}) {
      for (const Border border : kBorders) {
        const ConvolveSettings settings{
            .kernel = lopsided_kernel(side, side), .bias = 0.05, .border = border};
        panel_.check(with_components(settings, {.filter_alpha = border == Border::black}), input,
                     placement);
      }
    }
  }
};

// CUDA has its own code for 3x3 and 5x5 kernels, in which a thread takes a run of 8 samples in each
// of up to 8 rows.
TEST_P(Convolving, SmallKernelsMatchOnWholeRuns) {
  for (const char* format : kPlaneKinds) {
    for (const auto [width, height] : {std::array{8, 8}, {16, 16}, {24, 9}, {48, 75}, {1056, 17}}) {
      check_small_kernels(noise({format, width, height}));
    }
    check_small_kernels(noise({format, 32, 34, Range::usual, Scan::interlaced}));
    check_small_kernels(binary_noise({format, 32, 16}), {});
  }
}

TEST_P(Convolving, SmallKernelsMatchOnPartialRunsAndUnalignedRows) {
  constexpr Spacing kHalfAligned{16, 8};
  for (const char* format : kPlaneKinds) {
    check_small_kernels(noise({format, 16, 7}));
    check_small_kernels(noise({format, 20, 16}));
    check_small_kernels(noise({format, 16, 15, Range::usual, Scan::interlaced}));
    check_small_kernels(noise({format, 16, 16}), {kHalfAligned, kAligned.target});
    check_small_kernels(noise({format, 16, 16}), {kAligned.source, kHalfAligned});
  }
}

TEST_P(Convolving, TheLargestKernelMatchesWithEveryBorder) {
  std::size_t turn = 0;
  for (const Border border : kBorders) {
    const ConvolveSettings largest{.kernel = lopsided_kernel(31, 31), .border = border};
    for (const char* format : kPlaneKinds) panel_.check(largest, noise({format, 7, 5}));
    panel_.check(largest, noise({in_turn(kPlaneKinds, turn++), 150, 70}));
  }
}

TEST_P(Convolving, SmoothingKeepsAFlatFrameExactly) {
  const std::vector<ConvolveSettings> kernels{
      {.horizontal = Taps(255, 1), .vertical = Taps(255, 1)},
      {.horizontal = Taps(253, 0.1)},
      {.horizontal = {1, 4, 6, 4, 1}, .vertical = {1, 1, 1}},
      {.kernel = std::vector(31, Taps(31, 1))},
      {.kernel = std::vector(5, Taps(5, 1))},
      {.kernel = std::vector(3, Taps(3, 1))}};
  for (const char* format : {"GRAY8", "P016_LE"}) {
    const VideoInfo info(format, 8, 8);
    for (const int level : {0, 1, 12345, 32767, 32768, 46811, 60001, 65534, 65535}) {
      const Picture input = flat(info, level & info.format->max_value());
      for (const ConvolveSettings& kernel : kernels) {
        ASSERT_EQ(first_difference(panel_.check(kernel, input), input), std::nullopt)
            << describe(kernel) << " on " << describe(info);
      }
    }
  }
}

TEST_P(Convolving, KernelsBeyondTheToleranceStillGiveTheSameBytes) {
  for (const char* format : kPlaneKinds) {
    const Picture input = noise({format, 32, 16});
    for (const ConvolveSettings& settings :
         {ConvolveSettings{
              .horizontal = Taps(255, 1e12), .vertical = Taps(255, -1e12), .normalize = false},
          ConvolveSettings{.kernel = std::vector(3, Taps{1e12, -1e12, 0}), .normalize = false},
          ConvolveSettings{.kernel = lopsided_kernel(5, 5), .normalize = false},
          ConvolveSettings{.horizontal = {1, -1, 1e-5}}}) {
      panel_.check_agreement(settings, input);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Convolving, all_hardware(), testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
