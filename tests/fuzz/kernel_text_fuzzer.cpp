// SPDX-License-Identifier: LGPL-2.1-or-later
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/text/kernel_text.h"
#include "tests/fuzz/properties.h"

namespace cufilters::test {
namespace {

bool is_odd_up_to(std::size_t count, std::size_t most) {
  return count % 2 == 1 && count <= most;
}

bool are_in_range(const std::vector<double>& taps) {
  return std::ranges::all_of(taps, [](double tap) { return std::abs(tap) <= kLargestTap; });
}

std::string printed(const std::vector<double>& taps, std::size_t width) {
  std::string text;
  for (std::size_t index = 0; index < taps.size(); ++index) {
    std::array<char, 32> digits{};
    text.append(digits.begin(), std::to_chars(digits.begin(), digits.end(), taps[index]).ptr);
    text += (index + 1) % width == 0 ? ';' : ' ';
  }
  return text;
}

void check_taps(const std::vector<double>& taps) {
  require(taps.empty() || is_odd_up_to(taps.size(), 255), "taps have a centre, and fit");
  require(are_in_range(taps), "taps are finite and within the limit");
  require(try_reading(read_taps, printed(taps, taps.size())) == taps, "taps read back as printed");
}

void check_kernel(const KernelMatrix& kernel) {
  require(std::ssize(kernel.taps) == kernel.width * kernel.height, "a kernel is a rectangle");
  require(
      kernel.taps.empty() || (is_odd_up_to(kernel.width, 31) && is_odd_up_to(kernel.height, 31)),
      "a kernel has a centre, and fits");
  require(are_in_range(kernel.taps), "a kernel's taps are finite and within the limit");
  const auto again = try_reading(read_kernel, printed(kernel.taps, kernel.width));
  require(again && again->width == kernel.width && again->taps == kernel.taps,
          "a kernel reads back as printed");
}

void check_kernel_text(std::string_view text) {
  const auto taps = try_reading(read_taps, text);
  const auto kernel = try_reading(read_kernel, text);
  if (taps) check_taps(*taps);
  if (kernel) {
    check_kernel(*kernel);
    const bool is_one_line = kernel->width <= 1 || kernel->height <= 1;
    require(is_one_line ? taps == kernel->taps : !taps, "only a row or a column is also taps");
  }
  require(try_reading(read_taps, std::string(" ").append(text).append("\r\n")) == taps,
          "space around the text means nothing");
}

}  // namespace
}  // namespace cufilters::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  cufilters::test::check_kernel_text({reinterpret_cast<const char*>(data), size});
  return 0;
}
