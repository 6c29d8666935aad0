// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "bench/options.h"
#include "bench/rows.h"

namespace cufilters::bench {

using Microseconds = std::chrono::duration<double, std::micro>;

struct PeerTime {
  std::string route;
  Microseconds time;
};

struct Measurement {
  Microseconds ours;
  Microseconds copy;
  std::optional<PeerTime> peer;
};

/// Times rows on one kind of hardware. Failures, and wrong results, are exceptions.
class Bench {
 public:
  virtual ~Bench() = default;

  /// The hardware and the method, in a line.
  virtual std::string title() const = 0;
  /// Leaves the peer to time_peer(), unless that is our own filter on a gray plane.
  virtual Measurement measure(const Row& row) = 0;
  /// Nothing if the peer has no such filter.
  virtual std::optional<PeerTime> time_peer(const Row& row) = 0;
};

std::unique_ptr<Bench> make_cpu_bench(const Options& options);

/// Throws the reason if there is no usable GPU.
std::unique_ptr<Bench> make_gpu_bench(const Options& options);

}  // namespace cufilters::bench
