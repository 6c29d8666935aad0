// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/ops/needs.h"

namespace cufilters {

/// The rounded mean of the window.
struct Box {
  /// (sum + 4) * kNinth >> 16 is the rounded mean of any nine 8-bit samples.
  static constexpr unsigned kNinth = 7282;

  Window window;

  Needs needs() const { return needs_of(window); }
};

}  // namespace cufilters
