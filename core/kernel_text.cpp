// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/kernel_text.h"

#include <algorithm>
#include <sstream>
#include <string>

namespace cufilters {

KernelMatrix read_kernel(std::string_view /*property*/, std::string_view text) {
  KernelMatrix matrix;
  std::istringstream rows{std::string(text)};
  for (std::string row; std::getline(rows, row, ';'); ++matrix.height) {
    std::istringstream numbers(row);
    matrix.width = 0;
    for (double tap = 0; numbers >> tap; ++matrix.width) matrix.taps.push_back(tap);
  }
  return matrix;
}

std::vector<double> read_taps(std::string_view property, std::string_view text) {
  return read_kernel(property, text).taps;
}

}  // namespace cufilters
