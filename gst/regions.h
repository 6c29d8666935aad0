// SPDX-License-Identifier: LGPL-2.1-or-later
// The properties that confine a filter, and the rectangles that they choose in a frame.
#pragma once

#include <gst/gst.h>

#include <optional>
#include <vector>

#include "core/region_settings.h"
#include "gst/property.h"

namespace cufilters::gst {

/// Their settings struct is RegionSettings.
const std::vector<Property>& region_properties();

/// Nothing if the whole frame is to be filtered. The rectangles lie in `list`.
std::optional<Regions> find_regions(const RegionSettings& settings, GstBuffer* frame,
                                    const Format& format, RegionList& list);

}  // namespace cufilters::gst
