// SPDX-License-Identifier: LGPL-2.1-or-later
// Each prints the rows that the options choose, and returns whether all ran and were right.
#pragma once

#include "bench/options.h"

namespace cufilters::bench {

bool print_launch_lines(const Options& options);
bool print_throughput(const Options& options);
bool print_latency(const Options& options);
bool print_stream_count(const Options& options);
bool print_memory_use(const Options& options);

}  // namespace cufilters::bench
