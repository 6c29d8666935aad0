// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <vector>

#include "gst/property.h"

namespace cufilters::gst {

/// The properties that confine a filter. Their settings struct is RegionSettings.
const std::vector<Property>& region_properties();

}  // namespace cufilters::gst
