// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <any>
#include <vector>

#include "core/regions/region_settings.h"
#include "gst/filter_definition.h"
#include "gst/property.h"

namespace cufilters::gst {

/// All that may change while playing. It is one value, so that no frame pairs the filter's settings
/// of one moment with the regions of another.
struct LiveSettings {
  std::any filter;
  std::any regions = RegionSettings{};
  /// Tells when a new plan is needed, since a tracker may move the regions with every frame.
  unsigned filter_changes = 0;
};

/// The filter's own properties and those of its regions, as a table for LiveSettings.
std::vector<Property> live_properties(const FilterDefinition& filter);

}  // namespace cufilters::gst
