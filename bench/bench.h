// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bench/options.h"
#include "bench/rows.h"

namespace cufilters::bench {

using Microseconds = std::chrono::duration<double, std::micro>;

struct PeerTime {
  std::string route;
  Microseconds time;
};

/// Another library that does some of the rows' jobs.
struct Peer {
  std::string name;
  /// Nothing if it has no such filter, or is not installed.
  std::function<std::optional<PeerTime>(const Row&)> time;
};

struct Measurement {
  Microseconds ours;
  Microseconds copy;
  std::size_t frame_bytes;
};

/// Times rows on one kind of hardware. Failures, and wrong results, are exceptions.
class Bench {
 public:
  virtual ~Bench() = default;

  /// The hardware and the method, in a line.
  virtual std::string title() const = 0;
  virtual Measurement measure(const Row& row) = 0;
  /// None if the options leave them out. They must not outlive the bench.
  virtual std::vector<Peer> peers() = 0;
};

/// Peers are optional, so one that fails only says why and gives nothing.
std::optional<PeerTime> try_peer(const Peer& peer, const Row& row);

std::unique_ptr<Bench> make_cpu_bench(const Options& options);

/// Throws the reason if there is no usable GPU.
std::unique_ptr<Bench> make_gpu_bench(const Options& options);

enum class Hardware { gpu, cpu };

std::unique_ptr<Bench> make_bench(Hardware hardware, const Options& options);

}  // namespace cufilters::bench
