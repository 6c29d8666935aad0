// SPDX-License-Identifier: LGPL-2.1-or-later
// A frame that repeats the last one is no new evidence, so a history must not take it in.
#pragma once

#include "core/ops/needs.h"
#include "core/ops/working_planes.h"

namespace cufilters {

/// Its inputs are working planes, and then those of the frame before. Its output is a sum, which
/// stays 0 only if there was such a frame and they are the same.
struct DetectChange {
  static Needs needs() { return {.reach = kWholeFrame}; }
};

/// Its inputs are that sum, and what was kept of the frame before, with 16 or 32 bits. If the sum
/// is 0 it copies those over its outputs.
struct RestoreIfUnchanged {
  static constexpr int kMostOutputs = 2 * kMaxWorkingPlanes;

  static Needs needs() { return {.reach = kWholeFrame, .in_place = true}; }
};

}  // namespace cufilters
