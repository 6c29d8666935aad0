// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/regions/region_settings.h"
#include "filters/common/property.h"

namespace cufilters {

struct RegionDefaults {
  const char* labels = nullptr;
  double margin = 0;
  double hold = 0;
  /// A stream in which it never has a region is cause for a warning.
  bool must_hide = false;

  RegionSettings settings() const;
};

/// Those of every filter that takes regions.
Properties region_properties(RegionSettings& settings, const RegionDefaults& defaults);

}  // namespace cufilters
