// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <any>
#include <vector>

#include "core/filters.h"
#include "gst/negotiation/caps.h"
#include "gst/property.h"

namespace cufilters::gst {

struct ElementNames {
  const char* factory;
  const char* type;
  const char* title;
  const char* description;
};

/// All that sets one element apart from the others.
struct FilterDefinition {
  ElementNames names;
  std::any defaults;
  std::vector<Property> properties;
  /// `output` is `format`, unless `format_change` led to another.
  Plan (*plan)(const std::any& settings, const Format& format, const Format& output);
  /// Optional: the warning for settings that cannot do what is meant on this format, else null.
  const char* (*caveat)(const std::any& settings, const Format& format) = nullptr;
  /// Optional. Without it, the output has the input's format.
  const FormatChange* format_change = nullptr;

  /// The rest of a frame could not stay as it is in another format.
  bool takes_regions() const { return format_change == nullptr; }
};

template <typename Settings>
Plan plan_from(const std::any& any_settings, const Format& format, const Format& output) {
  const auto& settings = std::any_cast<const Settings&>(any_settings);
  if constexpr (requires { make_plan(settings, format, output); }) {
    return make_plan(settings, format, output);
  } else {
    return make_plan(settings, format);
  }
}

template <typename Settings>
FilterDefinition define_filter(ElementNames names, const PropertyTable<Settings>& properties) {
  return {names, Settings{}, properties.rows(), plan_from<Settings>};
}

}  // namespace cufilters::gst
