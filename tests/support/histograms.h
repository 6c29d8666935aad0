// SPDX-License-Identifier: LGPL-2.1-or-later
// Pictures for the filters that measure the luma's histogram.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tests/support/picture.h"

namespace cufilters::test {

/// As a 16-bit thermal camera sees a room: 335 levels, about a multiple of 256.
Picture thermal_noise(const VideoInfo& info, unsigned seed = 1);

/// Each with its name. They defeat a search that looks at coarse bins, or near one peak, only.
std::vector<std::pair<std::string, Picture>> awkward_histograms(const VideoInfo& info);

int count_levels(const Plane& plane);

}  // namespace cufilters::test
