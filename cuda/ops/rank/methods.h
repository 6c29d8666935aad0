// SPDX-License-Identifier: LGPL-2.1-or-later
// The ways to find a rank in a window. rank.cu chooses among them.
#pragma once

#include "core/ops/rank.h"
#include "cuda/runtime/kernel.h"

namespace cufilters::cuda {

void launch_deep_5x5_median(const Launch& with);

/// These two return false, and launch nothing, for an op that does not suit them.
bool try_majority_median(const Rank& op, const Launch& with);
bool try_bit_plane_rank(const Rank& op, const Launch& with);

/// Takes any window.
void launch_rank_sweep(const Rank& op, const Launch& with);

}  // namespace cufilters::cuda
