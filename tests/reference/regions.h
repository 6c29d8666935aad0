// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <vector>

#include "core/regions/mask.h"
#include "tests/reference/expectation.h"
#include "tests/reference/linear.h"

namespace cufilters::test {

/// `whole` where a sample has a pixel in an area, or if inverted in none; elsewhere `input`.
Picture confined(const Picture& whole, const Picture& input, const std::vector<Area>& areas,
                 bool inverted = false);

// These give the weight of each of a frame's pixels.
Signal rectangle_weights(const VideoInfo& info, const Area& box, double feather);
/// Only a circle's fade is defined to the pixel.
Signal ellipse_weights(const VideoInfo& info, const Area& box, double feather = 0);
Signal mask_weights(const VideoInfo& info, const Mask& mask);
Signal largest_of(const std::vector<Signal>& weights);
Signal one_minus(const Signal& weights);

/// `whole` and `input`, mixed by the largest weight among each sample's pixels.
Expectation blended(const Expectation& whole, const Picture& input, const Signal& weights);
/// The same where the rest of the frame is defined only within bounds too.
Expectation blended(const Expectation& whole, const Expectation& rest, const VideoInfo& info,
                    const Signal& weights);

}  // namespace cufilters::test
