// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <string>

#include "bench/bench.h"
#include "bench/inputs.h"

namespace cufilters::bench {

/// A peer that one of this folder's Python scripts times, on frames of one plane. The script starts
/// when first needed, and answers until the peer is gone. `inputs` must outlive the peer.
Peer script_peer(const std::string& name, const std::string& script, Inputs& inputs,
                 const Options& options, int timings);

}  // namespace cufilters::bench
