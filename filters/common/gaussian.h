// SPDX-License-Identifier: LGPL-2.1-or-later
// A sigma of 0 leaves its axis as it is.
#pragma once

#include <vector>

#include "core/op.h"

namespace cufilters {

int gaussian_radius(double sigma);

/// The taps from -radius to radius, scaled to sum to 1.
std::vector<double> gaussian_bell(double sigma, int radius);

SeparableKernel gaussian_kernel(double sigma_x, double sigma_y);

/// The fastest op that blurs the plane to within 1, or above a sigma of 8 to 1% of full scale.
Op gaussian_op(double sigma_x, double sigma_y, const PlaneFormat& plane);

}  // namespace cufilters
