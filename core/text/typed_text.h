// SPDX-License-Identifier: LGPL-2.1-or-later
// What the readers of string properties have in common.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace cufilters {

constexpr std::string_view kSpaces = " \t\n";

/// Its message is its parts, joined.
class Unreadable : public std::invalid_argument {
 public:
  template <typename... Parts>
  explicit Unreadable(const Parts&... parts) : std::invalid_argument((text_of(parts) + ...)) {}

 private:
  static std::string text_of(std::string_view text) { return std::string(text); }
  static std::string text_of(std::size_t count) { return std::to_string(count); }
};

/// Short and in ASCII, whatever the text, because messages travel in GErrors.
std::string quoted(std::string_view text);

std::string_view trimmed(std::string_view text, std::string_view unwanted = kSpaces);

/// Empty pieces are kept.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Undoes what word processors, web pages and Windows do to plain text.
std::string in_plain_characters(std::string_view text);

/// Leaves the values of what NumPy and PyTorch print, such as `array([1, 2], dtype=int32)` and
/// `np.int32(1)`.
std::string without_python_types(std::string_view text);

std::string_view without_quotes(std::string_view text);

}  // namespace cufilters
