// SPDX-License-Identifier: LGPL-2.1-or-later
// What no pipeline can beat, measured without GStreamer.
#pragma once

#include "bench/bench.h"
#include "bench/inputs.h"

namespace cufilters::bench {

/// One frame up and one down at once, in pinned memory.
Microseconds time_bus(const Input& input);

/// The chain's kernels for one frame, back to back on one stream.
Microseconds time_kernels(const Input& input);

}  // namespace cufilters::bench
