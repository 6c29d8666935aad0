// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/shared_settings.h"

#include <stdexcept>

namespace cufilters::gst {

void SharedSettings::set(const Property& property, const GValue* value) {
  const std::scoped_lock lock(mutex_);
  if (G_VALUE_HOLDS_STRING(value)) {
    set_text(property, value);
  } else {
    property.set(value_, value);
  }
  ++version_;
}

void SharedSettings::get(const Property& property, GValue* value) const {
  const std::scoped_lock lock(mutex_);
  if (!G_VALUE_HOLDS_STRING(value)) return property.get(value_, value);
  const auto text = texts_.find(&property);
  g_value_set_string(value, text != texts_.end() ? text->second.typed.c_str() : nullptr);
}

void SharedSettings::begin_use() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [property, text] : texts_) {
    if (text.fault) throw std::invalid_argument(*text.fault);
  }
  in_use_ = true;
}

void SharedSettings::end_use() {
  const std::scoped_lock lock(mutex_);
  in_use_ = false;
}

std::any SharedSettings::snapshot() const {
  const std::scoped_lock lock(mutex_);
  return value_;
}

unsigned SharedSettings::version() const {
  const std::scoped_lock lock(mutex_);
  return version_;
}

void SharedSettings::set_text(const Property& property, const GValue* value) {
  std::optional<std::string> fault;
  try {
    std::any changed = value_;
    property.set(changed, value);
    value_ = std::move(changed);
  } catch (const std::invalid_argument& error) {
    if (in_use_) throw;
    fault = error.what();
  }
  if (const char* typed = g_value_get_string(value)) {
    texts_[&property] = {typed, std::move(fault)};
  } else {
    texts_.erase(&property);
  }
}

}  // namespace cufilters::gst
