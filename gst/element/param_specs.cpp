// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/element/param_specs.h"

#include <algorithm>

namespace cufilters::gst {
namespace {

GType enum_type(const Property::Enumerated& field) {
  if (const GType known = g_type_from_name(field.type_name)) return known;
  // GLib keeps the table for good.
  auto* table = g_new0(GEnumValue, field.choices.size() + 1);
  std::ranges::transform(field.choices, table, [](const Choice& choice) {
    return GEnumValue{choice.value, choice.description, choice.name};
  });
  return g_enum_register_static(field.type_name, table);
}

}  // namespace

GParamSpec* make_param_spec(const Property& property) {
  const auto [name, title, description] = property.label;
  const auto* text = std::get_if<Property::Text>(&property.field);
  unsigned access = GST_PARAM_MUTABLE_READY;
  if (property.effect != Effect::next_start) {
    access = GST_PARAM_MUTABLE_PLAYING | (text != nullptr ? 0 : GST_PARAM_CONTROLLABLE);
  }
  const auto flags = static_cast<GParamFlags>(access | G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);

  if (text != nullptr) return g_param_spec_string(name, title, description, text->initial, flags);
  if (const auto* number = std::get_if<Property::Number<unsigned>>(&property.field)) {
    return g_param_spec_uint(name, title, description, number->min, number->max, *number->value,
                             flags);
  }
  if (const auto* number = std::get_if<Property::Number<int>>(&property.field)) {
    return g_param_spec_int(name, title, description, number->min, number->max, *number->value,
                            flags);
  }
  if (const auto* number = std::get_if<Property::Number<double>>(&property.field)) {
    return g_param_spec_double(name, title, description, number->min, number->max, *number->value,
                               flags);
  }
  if (const auto* field = std::get_if<Property::Enumerated>(&property.field)) {
    return g_param_spec_enum(name, title, description, enum_type(*field),
                             std::get<int>(property.get()), flags);
  }
  return g_param_spec_boolean(name, title, description,
                              std::get<bool>(property.get()) ? TRUE : FALSE, flags);
}

Property::Value value_of(const GValue* value) {
  if (G_VALUE_HOLDS_BOOLEAN(value)) return g_value_get_boolean(value) != FALSE;
  if (G_VALUE_HOLDS_INT(value)) return g_value_get_int(value);
  if (G_VALUE_HOLDS_UINT(value)) return g_value_get_uint(value);
  if (G_VALUE_HOLDS_DOUBLE(value)) return g_value_get_double(value);
  if (G_VALUE_HOLDS_ENUM(value)) return g_value_get_enum(value);
  const char* text = g_value_get_string(value);
  return text != nullptr ? OptionalText(text) : std::nullopt;
}

void assign(GValue* to, const Property::Value& value) {
  if (G_VALUE_HOLDS_BOOLEAN(to))
    return g_value_set_boolean(to, std::get<bool>(value) ? TRUE : FALSE);
  if (G_VALUE_HOLDS_INT(to)) return g_value_set_int(to, std::get<int>(value));
  if (G_VALUE_HOLDS_UINT(to)) return g_value_set_uint(to, std::get<unsigned>(value));
  if (G_VALUE_HOLDS_DOUBLE(to)) return g_value_set_double(to, std::get<double>(value));
  if (G_VALUE_HOLDS_ENUM(to)) return g_value_set_enum(to, std::get<int>(value));
  const auto& text = std::get<OptionalText>(value);
  g_value_take_string(to, text ? g_strndup(text->data(), text->size()) : nullptr);
}

}  // namespace cufilters::gst
