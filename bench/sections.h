// SPDX-License-Identifier: LGPL-2.1-or-later
// Each prints the rows that the options choose, and returns whether all ran and were right.
#pragma once

#include "bench/bench.h"
#include "bench/options.h"

namespace cufilters::bench {

/// Each filter beside its limit, its peers and its target.
bool print_filters(Hardware hardware, const Options& options);

/// Time against radius, also as plots.
bool print_sweeps(Hardware hardware, const Options& options);

/// Time against the frame's size, and on the CPU against the number of threads.
bool print_scaling(Hardware hardware, const Options& options);

/// Filters confined to many small rectangles.
bool print_regions(Hardware hardware, const Options& options);

/// The plugin in GStreamer pipelines, on the GPU.
bool print_pipelines(const Options& options);

}  // namespace cufilters::bench
