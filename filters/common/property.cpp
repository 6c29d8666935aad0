// SPDX-License-Identifier: LGPL-2.1-or-later
#include "filters/common/property.h"

#include <cstring>

namespace cufilters {

void Property::set(const Value& value) const {
  if (const auto* flag = std::get_if<bool*>(&field)) {
    **flag = std::get<bool>(value);
  } else if (const auto* integer = std::get_if<Number<int>>(&field)) {
    *integer->value = std::get<int>(value);
  } else if (const auto* bits = std::get_if<Number<unsigned>>(&field)) {
    *bits->value = std::get<unsigned>(value);
  } else if (const auto* real = std::get_if<Number<double>>(&field)) {
    *real->value = std::get<double>(value);
  } else if (const auto* enumerated = std::get_if<Enumerated>(&field)) {
    std::memcpy(enumerated->value, &std::get<int>(value), sizeof(int));
  } else {
    std::get<Text>(field).read(std::get<OptionalText>(value));
  }
}

Property::Value Property::get() const {
  if (const auto* flag = std::get_if<bool*>(&field)) return **flag;
  if (const auto* integer = std::get_if<Number<int>>(&field)) return *integer->value;
  if (const auto* real = std::get_if<Number<double>>(&field)) return *real->value;
  if (const auto* bits = std::get_if<Number<unsigned>>(&field)) return *bits->value;
  if (const auto* text = std::get_if<Text>(&field)) {
    return text->initial != nullptr ? OptionalText(text->initial) : std::nullopt;
  }
  int chosen = 0;
  std::memcpy(&chosen, std::get<Enumerated>(field).value, sizeof(int));
  return chosen;
}

Properties operator+(Properties first, const Properties& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace cufilters
