// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/peers/npp_peer.h"

namespace cufilters::bench {

std::optional<PeerTime> time_npp(const Row& /*row*/, const Input& /*info*/, Device& /*device*/,
                                 GpuTimer& /*timer*/) {
  return std::nullopt;
}

}  // namespace cufilters::bench
