// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/ops.h"
#include "cpu/tile.h"

namespace cufilters::cpu {

/// Any rank of 16-bit samples, from one histogram that travels with the window (Huang, Yang and
/// Tang, 1979). The cost of a sample grows with the window's height.
void select_by_window_histogram(const Rank& op, const Tile& tile);

}  // namespace cufilters::cpu
