// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/bench.h"

#include <exception>
#include <iostream>

namespace cufilters::bench {

std::optional<PeerTime> try_peer(const Peer& peer, const Row& row) {
  try {
    return peer.time(row);
  } catch (const std::exception& error) {
    std::cerr << row.name() << ": no " << peer.name << ": " << error.what() << '\n';
    return std::nullopt;
  }
}

std::unique_ptr<Bench> make_bench(Hardware hardware, const Options& options) {
  return hardware == Hardware::gpu ? make_gpu_bench(options) : make_cpu_bench(options);
}

}  // namespace cufilters::bench
