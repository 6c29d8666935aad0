// SPDX-License-Identifier: LGPL-2.1-or-later
// Properties as plain data, from which the GObject classes and the tests work.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace cufilters {

struct Label {
  const char* name;
  const char* title;
  const char* description;
};

/// One value of an enum.
struct Choice {
  template <typename Enum>
  constexpr Choice(Enum chosen, const char* nick, const char* meaning)
      : value(static_cast<int>(chosen)), name(nick), description(meaning) {}

  int value;
  const char* name;
  const char* description;
};

/// A string property's value, which may be NULL.
using OptionalText = std::optional<std::string_view>;

/// When a new value counts.
enum class Effect { new_plan, next_frame, next_start };

/// Ties a name to a member of one settings struct, whose initial value is the default.
struct Property {
  template <typename T>
  struct Number {
    T* value;
    T min;
    T max;
  };
  struct Enumerated {
    void* value;  // an enum of ints
    const char* type_name;
    std::span<const Choice> choices;
  };
  struct Text {
    /// Throws std::invalid_argument, with the property's name and the cause, if it cannot read the
    /// string. What it had changed by then is discarded.
    std::function<void(OptionalText)> read;
    const char* initial;  // may be NULL
  };
  /// An enum's is an int.
  using Value = std::variant<bool, int, unsigned, double, OptionalText>;

  Property(Label named, bool& value) : label(named), field(&value) {}
  Property(Label named, int& value, int min, int max)
      : label(named), field(Number<int>{&value, min, max}) {}
  Property(Label named, unsigned& value) : label(named), field(Number<unsigned>{&value, 0, ~0U}) {}
  Property(Label named, double& value, double min, double max)
      : label(named), field(Number<double>{&value, min, max}) {}
  template <typename Enum>
  Property(Label named, Enum& value, const char* type_name, std::span<const Choice> choices)
      : label(named), field(Enumerated{&value, type_name, choices}) {
    static_assert(sizeof(Enum) == sizeof(int));
  }
  Property(Label named, std::function<void(OptionalText)> read, const char* initial = nullptr)
      : label(named), field(Text{std::move(read), initial}) {}

  void set(const Value& value) const;
  /// A string is not kept as it was typed, so it is always the initial one.
  Value get() const;

  Label label;
  std::variant<bool*, Number<int>, Number<unsigned>, Number<double>, Enumerated, Text> field;
  Effect effect = Effect::new_plan;
};

using Properties = std::vector<Property>;

Properties operator+(Properties first, const Properties& second);

}  // namespace cufilters
