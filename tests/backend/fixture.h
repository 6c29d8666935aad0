// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <iterator>
#include <ostream>

#include "tests/backend/panel.h"
#include "tests/support/gpu_or_skip.h"

namespace cufilters::test {

/// Ends a test's name, so that --gtest_filter='*cuda*' picks the tests that need a GPU.
enum class Hardware { cpu, cuda };

inline std::ostream& operator<<(std::ostream& stream, Hardware hardware) {
  return stream << (hardware == Hardware::cpu ? "cpu" : "cuda");
}

inline auto all_hardware() {
  return testing::Values(Hardware::cpu, Hardware::cuda);
}

/// CUDA runs beside the CPU, whose bytes it must give.
inline void fill_panel(Panel& panel, Hardware hardware) {
  if (hardware == Hardware::cpu) {
    panel.add_cpu_targets();
  } else if (gpu_or_skip()) {
    panel.add_cuda();
    panel.add_cpu(0);
  }
}

class HardwareTest : public testing::TestWithParam<Hardware> {
 protected:
  void SetUp() override { fill_panel(panel_, GetParam()); }

  Panel panel_;
};

/// Between them, these have every kind of plane that an op with a window works on: 1 to 4 bytes,
/// and 1 or 2 samples of 16 bits.
inline constexpr std::array kPlaneKinds{"NV12", "RGB", "ARGB", "GRAY16_LE", "P010_10LE"};

/// Those, and one for each way in which frames are taken apart and put together.
inline constexpr std::array kFrameKinds{"NV12", "RGB",       "ARGB",      "GRAY16_LE", "P010_10LE",
                                        "YUY2", "GRAY16_BE", "RGBA64_LE", "GBRA",      "AYUV"};

/// Goes round the choices, for cases that are spread over them rather than multiplied by them.
template <typename Choices>
const auto& in_turn(const Choices& choices, std::size_t turn) {
  return choices[turn % std::size(choices)];
}

}  // namespace cufilters::test
