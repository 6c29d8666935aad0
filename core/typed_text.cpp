// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/typed_text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace cufilters {

std::string quoted(std::string_view text) {
  constexpr std::size_t kLongest = 24;
  constexpr std::string_view kHexDigits = "0123456789ABCDEF";
  std::string result = "'";
  for (const unsigned char byte : text.substr(0, kLongest)) {
    if (byte >= ' ' && byte <= '~') {
      result += static_cast<char>(byte);
    } else {
      result += {'\\', 'x', kHexDigits[byte / 16], kHexDigits[byte % 16]};
    }
  }
  return result + (text.size() > kLongest ? "...'" : "'");
}

std::string_view trimmed(std::string_view text, std::string_view unwanted) {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; (end = text.find_first_of(separators)) != std::string_view::npos;) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::string in_plain_characters(std::string_view text) {
  using Twins = std::pair<std::string_view, char>;
  static constexpr auto kTwins = std::to_array<Twins>({
      {"\r", '\n'},      // blank lines mean nothing, so this serves CRLF too
      {"\u2212", '-'},   // minus sign
      {"\u2013", '-'},   // en dash
      {"\u00A0", ' '},   // no-break space
      {"\u2009", ' '},   // thin space
      {"\u202F", ' '},   // narrow no-break space
      {"\uFEFF", ' '},   // byte order mark
      {"\u2018", '\''},  // curly quotes
      {"\u2019", '\''},
      {"\u201C", '"'},
      {"\u201D", '"'},
  });
  std::string plain;
  while (!text.empty()) {
    const auto* twins = std::ranges::find_if(
        kTwins, [&](const Twins& pair) { return text.starts_with(pair.first); });
    plain += twins == kTwins.end() ? text.front() : twins->second;
    text.remove_prefix(twins == kTwins.end() ? 1 : twins->first.size());
  }
  return plain;
}

std::string_view without_quotes(std::string_view text) {
  text = trimmed(text);
  const bool has_quotes =
      text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return has_quotes ? text.substr(1, text.size() - 2) : text;
}

}  // namespace cufilters
