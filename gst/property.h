// SPDX-License-Identifier: LGPL-2.1-or-later
// GObject properties as tables: each row ties a name and a range to a member of a settings struct.
#pragma once

#include <gst/gst.h>

#include <any>
#include <functional>
#include <mutex>
#include <utility>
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
  std::function<void(const std::any&, GValue*)> get;
};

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

/// A settings struct that any thread may change, and that is only ever read whole.
class SharedSettings {
 public:
  explicit SharedSettings(std::any defaults) : value_(std::move(defaults)) {}

  void set(const Property& property, const GValue* value) {
    const std::scoped_lock lock(mutex_);
    property.set(value_, value);
    ++version_;
  }

  void get(const Property& property, GValue* value) const {
    const std::scoped_lock lock(mutex_);
    property.get(value_, value);
  }

  std::any snapshot() const {
    const std::scoped_lock lock(mutex_);
    return value_;
  }

  /// Changes with every set(). Read it before the snapshot that it is to stand for.
  unsigned version() const {
    const std::scoped_lock lock(mutex_);
    return version_;
  }

 private:
  mutable std::mutex mutex_;
  std::any value_;
  unsigned version_ = 0;
};

}  // namespace cufilters::gst
