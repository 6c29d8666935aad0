// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <vector>

#include "core/regions/region_settings.h"
#include "tests/support/picture.h"

namespace cufilters::test {

/// `whole` where a sample has a pixel in an area, or if inverted in none; elsewhere `input`.
Picture confined(const Picture& whole, const Picture& input, const std::vector<Area>& areas,
                 bool inverted = false);

}  // namespace cufilters::test
