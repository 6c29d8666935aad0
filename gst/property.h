// SPDX-License-Identifier: LGPL-2.1-or-later
// GObject properties as tables: each row ties a name and a range to a member of a settings struct.
#pragma once

#include <gst/gst.h>

#include <any>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace cufilters::gst {

struct Label {
  const char* name;
  const char* title;
  const char* description;
};

/// The std::any is the settings struct.
struct Property {
  std::function<GParamSpec*()> make_spec;
  std::function<void(std::any&, const GValue*)> set;
  /// Strings have none: SharedSettings gives them back as they were typed.
  std::function<void(const std::any&, GValue*)> get;
};

/// A string property's value, which may be NULL.
using OptionalText = std::optional<std::string_view>;

/// `Settings{}` gives the defaults.
template <typename Settings>
class PropertyTable {
 public:
  /// `mutability` is GST_PARAM_MUTABLE_READY or GST_PARAM_MUTABLE_PLAYING.
  explicit PropertyTable(unsigned mutability = GST_PARAM_MUTABLE_PLAYING)
      : flags_(static_cast<GParamFlags>(
            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | mutability |
            (mutability == GST_PARAM_MUTABLE_PLAYING ? GST_PARAM_CONTROLLABLE : 0))) {}

  void add(Label label, int Settings::*member, int min, int max) {
    add_row(label, member, g_value_get_int, g_value_set_int, g_param_spec_int, min, max);
  }

  void add(Label label, double Settings::*member, double min, double max) {
    add_row(label, member, g_value_get_double, g_value_set_double, g_param_spec_double, min, max);
  }

  void add(Label label, bool Settings::*member) {
    add_row(label, member, g_value_get_boolean, g_value_set_boolean, g_param_spec_boolean);
  }

  template <typename Enum>
  void add(Label label, Enum Settings::*member, GType enum_type) {
    add_row(label, member, g_value_get_enum, g_value_set_enum, g_param_spec_enum, enum_type);
  }

  /// A string, NULL at first. `apply` throws std::invalid_argument, with the property's name and
  /// the cause, if it cannot read it. What it had changed by then is discarded.
  void add(Label label, void (*apply)(Settings&, OptionalText)) {
    const auto flags = static_cast<GParamFlags>(flags_ & ~GST_PARAM_CONTROLLABLE);
    rows_.push_back({[=] {
                       return g_param_spec_string(label.name, label.title, label.description,
                                                  nullptr, flags);
                     },
                     [=](std::any& settings, const GValue* value) {
                       const char* text = g_value_get_string(value);
                       apply(std::any_cast<Settings&>(settings),
                             text != nullptr ? OptionalText(text) : std::nullopt);
                     },
                     nullptr});
  }

  const std::vector<Property>& rows() const { return rows_; }

 private:
  template <typename Member, typename Raw, typename MakeSpec, typename... Range>
  void add_row(Label label, Member Settings::*member, Raw (*read)(const GValue*),
               void (*write)(GValue*, Raw), MakeSpec make_spec, Range... range) {
    static const Settings defaults{};
    rows_.push_back(
        {[=, flags = flags_] {
           return make_spec(label.name, label.title, label.description, range...,
                            static_cast<Raw>(defaults.*member), flags);
         },
         [=](std::any& settings, const GValue* value) {
           std::any_cast<Settings&>(settings).*member = static_cast<Member>(read(value));
         },
         [=](const std::any& settings, GValue* value) {
           write(value, static_cast<Raw>(std::any_cast<const Settings&>(settings).*member));
         }});
  }

  GParamFlags flags_;
  std::vector<Property> rows_;
};

template <typename Enum>
constexpr GEnumValue choice(Enum value, const char* name, const char* description) {
  return {static_cast<gint>(value), description, name};
}

/// Call it once for each name.
inline GType register_enum(const char* type_name, std::vector<GEnumValue> choices) {
  choices.push_back({});
  // GLib keeps the table for good.
  const auto* table =
      static_cast<GEnumValue*>(g_memdup2(choices.data(), choices.size() * sizeof(GEnumValue)));
  return g_enum_register_static(type_name, table);
}

}  // namespace cufilters::gst
