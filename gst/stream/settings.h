// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <any>

#include "filters/common/filter.h"

namespace cufilters::gst {

enum class BackendChoice { automatic, cuda, cpu };

struct ProcessorSettings {
  BackendChoice backend = BackendChoice::automatic;
  int device_id = -1;
  int threads = 0;

  /// Those that every element has.
  Properties properties();
};

/// All that an element's properties set. It is one value, so that no frame pairs the filter's
/// settings of one moment with the regions of another.
struct Settings {
  explicit Settings(const Filter& of)
      : filter(&of), own(of.defaults), regions(of.region_defaults.settings()) {}

  /// The processor's come first.
  Properties properties();

  const Filter* filter;
  std::any own;
  RegionSettings regions;
  ProcessorSettings processor;
  /// Tells when a new plan is needed, since a tracker may move the regions with every frame.
  unsigned plan_changes = 0;
};

}  // namespace cufilters::gst
