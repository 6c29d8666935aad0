// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/ops/luma.h"
#include "core/ops/needs.h"

namespace cufilters {

/// The luma of an 8-bit RGB pixel, in every filtered channel.
struct Gray {
  LumaWeights luma_weights;

  static Needs needs() { return {}; }
};

}  // namespace cufilters
