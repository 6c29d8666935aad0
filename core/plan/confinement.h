// SPDX-License-Identifier: LGPL-2.1-or-later
// The steps that confine any plan to regions.
#pragma once

#include "core/plan/plan.h"
#include "core/regions/outline.h"

namespace cufilters {

/// A new plane with each luma pixel's weight, in 16 bits.
ResourceId add_weights(Plan& plan, RegionUse use);

/// The same, made only once.
ResourceId region_weights(Plan& plan, RegionUse use);

/// Within the regions the result is that of the whole frame, and elsewhere the unfiltered one.
/// Throws std::invalid_argument if they are an alpha that the format lacks.
Plan confined(Plan plan, RegionUse use);

}  // namespace cufilters
