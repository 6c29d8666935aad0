// SPDX-License-Identifier: LGPL-2.1-or-later
// Reads convolution kernels as people type and paste them, the same in every locale.
//
// Text without a number gives no taps. Text that is wrong or ambiguous throws
// std::invalid_argument, whose message starts with `property` and names the cause.
#pragma once

#include <string_view>
#include <vector>

namespace cufilters {

/// Larger taps could overflow a float.
constexpr double kLargestTap = 1e12;

struct KernelMatrix {
  int width = 0;
  int height = 0;
  std::vector<double> taps;  // row by row
};

/// An odd number of taps, up to 255.
std::vector<double> read_taps(std::string_view property, std::string_view text);

/// Odd sides, up to 31.
KernelMatrix read_kernel(std::string_view property, std::string_view text);

}  // namespace cufilters
