// SPDX-License-Identifier: LGPL-2.1-or-later
// How gray levels become a picture.
#pragma once

#include "core/plan/planner.h"
#include "filters/common/property.h"

namespace cufilters {

enum class Colormap { gray, brewer, inferno };

Property colormap_property(Colormap& colormap);

/// Fills the output's colours. Returns the plane that takes the levels, from the output's black to
/// its white.
ResourceId show_levels(Planner& planner, Colormap colormap = Colormap::gray);

}  // namespace cufilters
