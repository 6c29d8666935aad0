// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/text/region_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>

#include "core/text/typed_text.h"

namespace cufilters {
namespace {

struct Number {
  std::string_view word;
  Length length;

  bool is_pixels() const { return !length.is_percentage; }
  bool is_decimal_pixels() const {
    return is_pixels() && word.find_first_of(".eE") != std::string_view::npos;
  }
};

Number read_length(std::string_view word) {
  const std::string_view digits =
      word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  const std::string_view unit = digits.substr(end - digits.data());
  if (error == std::errc::invalid_argument || !(unit.empty() || unit == "%" || unit == "px") ||
      !std::isfinite(value)) {
    throw Unreadable(quoted(word), " is not a whole number of pixels, a decimal or a percentage");
  }
  using Limits = std::numeric_limits<std::int32_t>;
  if (error != std::errc() || value < Limits::min() || value > Limits::max()) {
    throw Unreadable(quoted(word), " is out of range");
  }
  return {word, {value, unit == "%"}};
}

std::vector<Number> read_numbers(std::string_view text) {
  std::vector<Number> numbers;
  for (const std::string_view field : split(text, ",")) {
    if (trimmed(field).empty())
      throw Unreadable(quoted(text), " lacks a number between two commas");
    bool follows_pixels = false;
    for (const std::string_view word : split(field, kSpaces)) {
      if (word.empty()) continue;
      if (word == "%" && follows_pixels) {
        numbers.back().length.is_percentage = true;
      } else {
        numbers.push_back(read_length(word));
      }
      follows_pixels = numbers.back().is_pixels();
    }
  }
  return numbers;
}

/// Many detectors give shares of the frame, which as pixels would hide next to nothing.
void refuse_shares(const std::vector<Number>& numbers, std::string_view text) {
  const auto is_large = [](const Number& number) {
    return number.is_pixels() && std::abs(number.length.value) > 2;
  };
  const auto is_part_of_pixel = [](const Number& number) {
    return number.is_pixels() && number.length.value > 0 && number.length.value < 1;
  };
  // 0.0 is the same in any unit.
  const auto is_decimal = [](const Number& number) {
    return number.is_decimal_pixels() && number.length.value != 0;
  };
  if (is_part_of_pixel(numbers[2]) || is_part_of_pixel(numbers[3]) ||
      (std::ranges::any_of(numbers, is_decimal) && std::ranges::none_of(numbers, is_large))) {
    throw Unreadable(quoted(text),
                     " seems to be in shares of the frame, not in pixels; write percentages, "
                     "such as 25% for 0.25");
  }
}

/// Among whole numbers, 1.280 is how much of Europe writes 1280.
void refuse_grouped_digits(const std::vector<Number>& numbers) {
  if (std::ranges::all_of(numbers, &Number::is_decimal_pixels)) return;
  for (const Number& number : numbers) {
    if (number.is_pixels() && number.word.size() == 5 && number.word[1] == '.' &&
        number.length.value >= 1) {
      throw Unreadable(quoted(number.word), " may have a thousands separator; leave that out");
    }
  }
}

FixedArea read_area(std::string_view text) {
  const std::vector<Number> numbers = read_numbers(text);
  if (numbers.size() != 4) {
    throw Unreadable(quoted(text), " is not the four numbers x,y,width,height of a rectangle",
                     numbers.size() > 4 ? "; put a ';' between rectangles" : "");
  }
  const FixedArea area{numbers[0].length, numbers[1].length, numbers[2].length, numbers[3].length};
  if (area.width.value < 0 || area.height.value < 0) {
    throw Unreadable(quoted(text), " has a negative width or height");
  }
  refuse_grouped_digits(numbers);
  refuse_shares(numbers, text);
  return area;
}

}  // namespace

std::vector<FixedArea> read_areas(std::string_view property, std::string_view text) {
  const std::string plain = without_python_types(in_plain_characters(text));
  std::vector<FixedArea> areas;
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

}  // namespace cufilters
