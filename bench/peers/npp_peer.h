// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <optional>

#include "bench/gpu_timer.h"
#include "bench/inputs.h"
#include "bench/rows.h"

namespace cufilters::bench {

/// The fastest of the row's routes that give our picture, on an unpadded frame. Nothing if the
/// build has no NPP.
std::optional<PeerTime> time_npp(const Row& row, const Input& input, Device& device,
                                 GpuTimer& timer);

}  // namespace cufilters::bench
