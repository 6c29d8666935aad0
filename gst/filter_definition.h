// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <any>
#include <vector>

#include "core/filters.h"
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
  Plan (*plan)(const std::any& settings, const Format& format);
};

template <typename Settings>
FilterDefinition define_filter(ElementNames names, const PropertyTable<Settings>& properties) {
  return {names, Settings{}, properties.rows(), [](const std::any& settings, const Format& format) {
            return make_plan(std::any_cast<const Settings&>(settings), format);
          }};
}

}  // namespace cufilters::gst
