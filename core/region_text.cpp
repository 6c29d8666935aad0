// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/region_text.h"

#include <charconv>
#include <cstddef>
#include <cstdint>

#include "core/typed_text.h"

namespace cufilters {
namespace {

std::int32_t read_pixels(std::string_view word) {
  const std::string_view digits =
      word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
  std::int32_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error == std::errc::result_out_of_range) throw Unreadable(quoted(word), " is out of range");
  if (error != std::errc() || end != digits.data() + digits.size()) {
    throw Unreadable(quoted(word), " is not a whole number of pixels");
  }
  return value;
}

Area read_area(std::string_view text) {
  std::vector<std::int32_t> numbers;
  for (const std::string_view field : split(text, ",")) {
    if (trimmed(field).empty())
      throw Unreadable(quoted(text), " lacks a number between two commas");
    for (const std::string_view word : split(field, kSpaces)) {
      if (!word.empty()) numbers.push_back(read_pixels(word));
    }
  }
  if (numbers.size() != 4) {
    throw Unreadable(quoted(text), " is not the four numbers x,y,width,height of a rectangle",
                     numbers.size() > 4 ? "; put a ';' between rectangles" : "");
  }
  if (numbers[2] < 0 || numbers[3] < 0) {
    throw Unreadable(quoted(text), " has a negative width or height");
  }
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

}  // namespace

std::vector<Area> read_areas(std::string_view property, std::string_view text) {
  const std::string plain = in_plain_characters(text);
  std::vector<Area> areas;
  // A closing bracket ends a rectangle too, so lists from Python and JSON can be pasted.
  for (std::string_view piece : split(without_quotes(plain), ";\n)]}")) {
    piece = trimmed(piece, " \t,([{");
    try {
      if (!piece.empty()) areas.push_back(read_area(piece));
    } catch (const Unreadable& cause) {
      throw Unreadable(property, ": ", cause.what());
    }
  }
  return areas;
}

std::vector<std::string> read_labels(std::string_view text) {
  std::vector<std::string> labels;
  for (const std::string_view piece : split(text, ",;\r\n")) {
    const std::string_view label = trimmed(piece, " \t\"'[]");
    if (!label.empty()) labels.emplace_back(label);
  }
  return labels;
}

}  // namespace cufilters
