// SPDX-License-Identifier: LGPL-2.1-or-later
// What a process holds, and would go on holding if something leaked.
#pragma once

#include <gst/gst.h>

#include <cstdint>

namespace cufilters::test {

struct Footprint {
  std::int64_t heap_bytes;
  /// Also counts pinned memory, and whatever else does not come from malloc.
  std::int64_t resident_bytes;
  std::int64_t device_bytes;
  std::int64_t threads;
  std::int64_t descriptors;
};

struct SharedGpu {
  const GstContext* context;  // null on the CPU
  int most_streams;           // more than the pipelines can have at once
};

/// No pipeline may be running.
Footprint measure_footprint(const SharedGpu& gpu);

/// Prints the footprint beside `warm`, and returns whether it is no larger.
bool footprint_is_back_at(const Footprint& warm, const SharedGpu& gpu);

/// CUDA counts every process on the first GPU, so another user of it spoils the figure.
std::int64_t device_bytes_in_use(const SharedGpu& gpu);

}  // namespace cufilters::test
