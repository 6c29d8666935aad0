// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "bench/bench.h"

namespace cufilters::bench {

/// The shortest time that this share of them do not exceed.
inline Microseconds percentile(std::vector<Microseconds> times, std::size_t percent) {
  std::ranges::sort(times);
  return times.at((times.size() * percent + 99) / 100 - 1);
}

inline Microseconds median(const std::vector<Microseconds>& times) {
  return percentile(times, 50);
}

}  // namespace cufilters::bench
