// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstddef>
#include <vector>

#include "core/plan/plan.h"

namespace cufilters {

/// Of each resource that the executor holds, and of each of its rows.
constexpr int kResourceAlignment = 128;

/// How a plan runs, as follows from its resources and from what its ops need.
struct Schedule {
  explicit Schedule(Plan planned);

  struct Slot {
    /// It runs on a second stream, since it shares nothing with the steps on the first.
    bool aside = false;
    /// It needs both streams' results, so the second ends before it.
    bool joins = false;
    /// How far around the regions its results are used, in luma pixels, or kWholeFrame.
    int margin = kWholeFrame;
    bool reads_history = false;
  };

  bool has(Lifetime lifetime) const;
  /// Whether it reads the rectangles, or a step keeps near them.
  bool uses_rectangles() const;

  Plan plan;
  std::vector<Slot> slots;           // one for each step
  std::vector<std::size_t> offsets;  // of each resource, within the bytes of its lifetime
  std::size_t frame_bytes = 0;
  std::size_t sum_bytes = 0;
  std::size_t reading_bytes = 0;
  std::size_t kept_bytes = 0;  // that one frame leaves
  std::vector<PlaneFormat> kept_formats;
};

/// Of a resource that the executor holds.
int stride_of(const PlaneFormat& format);

}  // namespace cufilters
