// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/ops.h"

namespace cufilters {

/// The fastest op that blurs samples of `depth` bits to within 1. A sigma of 0 leaves its axis.
Op gaussian_op(double sigma_x, double sigma_y, int depth);

}  // namespace cufilters
