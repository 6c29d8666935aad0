// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/text/typed_text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace cufilters {
namespace {

std::string_view last_name_in(std::string_view text) {
  return text.substr(text.find_last_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.") + 1);
}

bool is_python_type(std::string_view name) {
  return name == "array" || name == "tensor" || name.starts_with("np.") ||
         name.starts_with("numpy.") || name.starts_with("torch.");
}

bool is_type_option(std::string_view name) {
  return name == "dtype" || name == "device" || name == "shape";
}

/// Of the value that the text starts with.
std::size_t option_length(std::string_view text) {
  const bool is_tuple = text.starts_with('(');
  const std::size_t end = text.find_first_of(is_tuple ? ");\n" : ",); \n");
  if (end == std::string_view::npos) return text.size();
  return is_tuple && text[end] == ')' ? end + 1 : end;
}

}  // namespace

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
      {"\r", '\n'},     // blank lines mean nothing, so this serves CRLF too
      {"\u2212", '-'},  // minus sign
      {"\u2013", '-'},  // en dash
      {"\u00A0", ' '},  // no-break space
      {"\u2009", ' '},  // thin space
      {"\u202F", ' '},  // narrow no-break space
      {"\u200B", ' '},  // zero-width space
      {"\u3000", ' '},  // ideographic space
      {"\uFEFF", ' '},  // byte order mark
      {"\uFF05", '%'},  // full-width marks
      {"\uFF0C", ','},  {"\uFF1B", ';'}, {"\u3001", ','},  // ideographic comma
      {"\u2018", '\''},                                    // curly quotes
      {"\u2019", '\''}, {"\u201C", '"'}, {"\u201D", '"'},
      {"\u201A", '\''},  // German and French quotes
      {"\u201E", '"'},  {"\u00AB", '"'}, {"\u00BB", '"'},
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

std::string without_python_types(std::string_view text) {
  std::string values;
  std::vector<bool> open;  // for each open parenthesis, whether it is a type's
  while (!text.empty()) {
    const char character = text.front();
    text.remove_prefix(1);
    const bool in_type = !open.empty() && open.back();
    if (character == '(') open.push_back(is_python_type(last_name_in(values)));
    if (character == ')' && !open.empty()) open.pop_back();

    if (character == '(' && open.back()) {
      values.resize(values.size() - last_name_in(values).size());
      values += ' ';
    } else if (character == '=' && in_type && is_type_option(last_name_in(values))) {
      values.resize(values.size() - last_name_in(values).size());
      values.resize(values.find_last_not_of(", \n") + 1);
      text.remove_prefix(option_length(text));
    } else {
      values += character == ')' && in_type ? ' ' : character;
    }
  }
  return values;
}

std::string_view without_quotes(std::string_view text) {
  text = trimmed(text);
  const bool has_quotes =
      text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return has_quotes ? text.substr(1, text.size() - 2) : text;
}

}  // namespace cufilters
