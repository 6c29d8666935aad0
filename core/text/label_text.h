// SPDX-License-Identifier: LGPL-2.1-or-later
// Reads lists of labels, as people type and paste them.
#pragma once

#include <string>
#include <string_view>

#include "core/regions/region_settings.h"

namespace cufilters {

/// "face,plate". Each name is as plain_label gives it.
Labels read_labels(std::string_view text);

/// With single spaces between its words, and no space, quote or bracket at either end.
std::string plain_label(std::string_view label);

}  // namespace cufilters
