// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/stream/shared_settings.h"

#include <stdexcept>
#include <utility>

namespace cufilters::gst {

std::optional<std::string> SharedSettings::set(std::size_t index, const Property::Value& value) {
  const std::scoped_lock lock(mutex_);
  Settings changed = settings_;
  const Property property = changed.properties().at(index);
  const std::string keeps = std::string(property.label.name) + " keeps its value";
  if (in_use_ && property.effect == Effect::next_start && property.get() != value) {
    return keeps + ": it can change only in the NULL and READY states";
  }

  std::optional<std::string> fault;
  try {
    property.set(value);
    if (property.effect == Effect::new_plan) ++changed.plan_changes;
    settings_ = std::move(changed);
    ++version_;
  } catch (const std::invalid_argument& error) {
    if (in_use_) return error.what() + (" (" + keeps + ")");
    fault = error.what();
  }
  if (const auto* text = std::get_if<OptionalText>(&value)) {
    texts_[index] = {std::optional<std::string>(*text), std::move(fault)};
  }
  return std::nullopt;
}

void SharedSettings::get(std::size_t index,
                         const std::function<void(const Property::Value&)>& take) {
  const std::scoped_lock lock(mutex_);
  const auto text = texts_.find(index);
  take(text != texts_.end() ? OptionalText(text->second.typed)
                            : settings_.properties().at(index).get());
}

SharedSettings::Use SharedSettings::begin_use() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [index, text] : texts_) {
    if (text.fault) throw std::invalid_argument(*text.fault);
  }
  in_use_ = true;
  return Use(this);
}

void SharedSettings::EndUse::operator()(SharedSettings* settings) const {
  const std::scoped_lock lock(settings->mutex_);
  settings->in_use_ = false;
}

ProcessorSettings SharedSettings::processor() const {
  const std::scoped_lock lock(mutex_);
  return settings_.processor;
}

void SharedSettings::update(Settings& copy, Version& seen) const {
  const std::scoped_lock lock(mutex_);
  if (seen == version_) return;
  copy = settings_;
  seen = version_;
}

}  // namespace cufilters::gst
