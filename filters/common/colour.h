// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/frame/format.h"

namespace cufilters {

/// The component's level for one 0xRRGGBB colour, unrounded.
double level_of(int colour, Component component, const Format& format);

}  // namespace cufilters
