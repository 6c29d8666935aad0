// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/stream/shared_settings.h"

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

SharedSettings::Use SharedSettings::begin_use() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [property, text] : texts_) {
    if (text.fault) throw std::invalid_argument(*text.fault);
  }
  in_use_ = true;
  return Use(this);
}

void SharedSettings::EndUse::operator()(SharedSettings* settings) const {
  const std::scoped_lock lock(settings->mutex_);
  settings->in_use_ = false;
}

std::any SharedSettings::snapshot() const {
  const std::scoped_lock lock(mutex_);
  return value_;
}

std::optional<std::any> SharedSettings::snapshot_if_changed(Version& seen) const {
  const std::scoped_lock lock(mutex_);
  if (seen == version_) return std::nullopt;
  std::optional<std::any> copy(value_);
  seen = version_;
  return copy;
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
