// SPDX-License-Identifier: LGPL-2.1-or-later
// Regions of any outline. The blend's arithmetic is in portable/soft_regions.h. That of the weights
// is in cuda/ops/soft_regions.cu, and cpu/ops/soft_regions/ follows it to the bit.
#pragma once

#include <cstdint>

#include "core/ops/needs.h"
#include "core/ops/pass.h"
#include "core/regions/outline.h"

namespace cufilters {

constexpr std::uint32_t kFullWeight = 0xFFFF;

/// Gives each luma pixel the largest of its weights, in 16 bits. Its inputs are the plane that has
/// the alpha, and then, if there are any, the outlines and their coverage.
struct RegionWeights {
  static constexpr int kNoAlpha = -1;

  int alpha_channel = kNoAlpha;
  bool inverted = false;

  static Needs needs() { return {}; }
  static Outlines outlines_of(const Pass& pass) {
    return pass.inputs.size() > 1 ? pass.inputs[1].entries<Outline>() : Outlines{};
  }
  static const std::uint8_t* coverage_of(const Pass& pass) {
    return pass.inputs.size() > 1 ? pass.inputs[2].plane.data : nullptr;
  }
};

/// Mixes each output with the input of the same number. The last input holds the outputs' weights,
/// and a chroma sample takes the largest of its pixels'.
struct WeightedBlend {
  bool copies_alpha;
  bool masks;  // there is no weight outside the outlines

  Needs needs() const { return {.in_place = true, .masks = masks}; }
};

}  // namespace cufilters
