// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/text/label_text.h"

#include <cstddef>
#include <utility>

#include "core/text/typed_text.h"

namespace cufilters {
namespace {

constexpr std::string_view kWrapping = " \t\n\"'`[](){}<>";

bool is_quote(char character) {
  return character == '"' || character == '\'';
}

/// Python prints 'face' 'plate' without a comma. The apostrophe of "driver's seat" parts nothing.
std::string with_commas_at_quotes(std::string text) {
  char open_quote = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char character = text[index];
    const auto is_edge = [&](std::size_t beside) {
      return beside >= text.size() || text[beside] == ',' || text[beside] == ';' ||
             kWrapping.find(text[beside]) != std::string_view::npos;
    };
    if (open_quote == 0 && is_quote(character) && is_edge(index - 1)) {
      open_quote = std::exchange(text[index], ',');
    } else if (character == open_quote && is_edge(index + 1)) {
      text[index] = ',';
      open_quote = 0;
    }
  }
  return text;
}

}  // namespace

Labels read_labels(std::string_view text) {
  const std::string plain = without_python_types(in_plain_characters(text));
  const std::string list = with_commas_at_quotes(std::string(without_quotes(plain)));
  Labels labels;
  for (const std::string_view piece : split(list, ",;\n\t")) {
    std::string name = plain_label(piece);
    if (!name.empty()) labels.names.push_back(std::move(name));
  }
  labels.may_be_several =
      labels.names.size() == 1 && plain.find_first_of(",;") == std::string::npos;
  return labels;
}

std::string plain_label(std::string_view label) {
  const std::string plain = in_plain_characters(label);
  std::string words;
  for (const std::string_view word : split(trimmed(plain, kWrapping), kSpaces)) {
    if (!word.empty()) words.append(words.empty() ? "" : " ").append(word);
  }
  return words;
}

}  // namespace cufilters
