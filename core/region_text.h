// SPDX-License-Identifier: LGPL-2.1-or-later
// Reads lists of rectangles and of labels, as people type and paste them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/region_settings.h"

namespace cufilters {

/// "x,y,width,height; x,y,width,height". Text that is wrong throws std::invalid_argument, whose
/// message starts with `property` and names the cause.
std::vector<Area> read_areas(std::string_view property, std::string_view text);

/// "face,plate". A label may hold spaces, but does not start or end with one.
std::vector<std::string> read_labels(std::string_view text);

}  // namespace cufilters
