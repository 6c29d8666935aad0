// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <optional>

#include "bench/bench.h"
#include "bench/inputs.h"

namespace cufilters::bench {

/// Runs opencv_peer.py on a frame of one plane. Nothing if OpenCV has no such filter; throws if the
/// script cannot run.
std::optional<PeerTime> time_opencv(const Row& row, const Input& input, const Options& options,
                                    int timings);

}  // namespace cufilters::bench
