// SPDX-License-Identifier: LGPL-2.1-or-later
// Reads lists of rectangles, as people type and paste them.
#pragma once

#include <string_view>
#include <vector>

#include "core/regions/region_settings.h"

namespace cufilters {

/// "x,y,width,height; x,y,width,height". Text that is wrong or ambiguous throws
/// std::invalid_argument, whose message starts with `property` and names the cause.
std::vector<FixedArea> read_areas(std::string_view property, std::string_view text);

}  // namespace cufilters
