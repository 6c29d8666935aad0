// SPDX-License-Identifier: LGPL-2.1-or-later
// What every reader of a string property promises, whatever the text.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace cufilters::test {

/// libFuzzer keeps the input that made a program abort.
inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "This does not hold: %s\n", promise);
  std::abort();
}

/// Nothing if the reader refuses the text, which it must do with a message that suits a GError.
template <typename Result>
std::optional<Result> try_reading(Result (*read)(std::string_view, std::string_view),
                                  std::string_view text) {
  try {
    return read("name", text);
  } catch (const std::invalid_argument& refusal) {
    constexpr std::string_view kStart = "name: ";
    const std::string_view message = refusal.what();
    const auto is_printable = [](char character) { return character >= ' ' && character <= '~'; };
    require(message.starts_with(kStart) && message != kStart, "a refusal names property and cause");
    require(message.size() < 300 && std::ranges::all_of(message, is_printable),
            "a refusal is one short line of ASCII");
    return std::nullopt;
  }
}

}  // namespace cufilters::test
