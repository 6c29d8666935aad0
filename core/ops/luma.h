// SPDX-License-Identifier: LGPL-2.1-or-later
// What the ops that look at luma have in common.
#pragma once

#include <array>

#include "core/frame/format.h"

namespace cufilters {

/// The luma of a pixel is (the sum of weight * sample + half) >> kLumaBits. A plane of one channel
/// is its own luma; the only other planes that ops with such weights see are 8-bit RGB.
using LumaWeights = std::array<int, kMaxChannels>;
constexpr int kLumaBits = 15;

/// How a detector shows a strength that is not negative. With v = strength * scale:
///   level = black + floor(min(v + 0.5, range)), or black + (v >= cutoff ? range : 0) if binary
struct Drawing {
  float scale;
  bool binary;
  float cutoff;
  int black;
  int range;
};

}  // namespace cufilters
