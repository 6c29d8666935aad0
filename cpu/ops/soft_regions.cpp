// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/portable/soft_regions.h"

#include <algorithm>
#include <cstdint>

#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/soft_regions.cpp"
#include <hwy/foreach_target.h>

#include "cpu/ops/soft_regions/outline_weights-inl.h"
#include "cpu/ops/soft_regions/row_blender-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

template <typename Sample>
void start_row(const RegionWeights op, const Input alpha, int y, int left, int right,
               std::uint16_t* row) {
  if (op.alpha_channel == RegionWeights::kNoAlpha) return std::fill(row + left, row + right, 0);
  for (int x = left; x < right; ++x)
    row[x] = weight_of_alpha<Sample>(alpha, op.alpha_channel, x, y);
}

template <typename Sample>
void weigh_tile(const RegionWeights op, const Tile& tile) {
  constexpr int kBand = 64;  // rows, which stay in the cache from one outline to the next
  const Input alpha = tile.pass.inputs[0];
  const Weights weights(tile.pass.outputs[0]);
  MaskEnlarger masks(tile, RegionWeights::coverage_of(tile.pass));
  const int left = tile.left;
  const int right = left + tile.width;
  for (int top = tile.top; top < tile.bottom; top += kBand) {
    tile.cancellation.throw_if_requested();
    const int bottom = std::min(top + kBand, tile.bottom);
    for (int y = top; y < bottom; ++y) start_row<Sample>(op, alpha, y, left, right, weights.row(y));
    for (const Outline& outline : RegionWeights::outlines_of(tile.pass)) {
      const Rectangle& reach = outline.reach;
      if (!reach.meets(left, top, right, bottom)) continue;
      tile.cancellation.throw_if_requested();
      const Rectangle area{std::max(left, reach.left), std::max(top, reach.top),
                           std::min(right, reach.right), std::min(bottom, reach.bottom)};
      if (outline.shape == Shape::mask) {
        masks.raise_to_mask(outline, area, weights);
      } else {
        raise_to_shape(outline, area, weights);
      }
    }
    for (int y = top; y < bottom && op.inverted; ++y) {
      std::uint16_t* row = weights.row(y);
      for (int x = left; x < right; ++x) row[x] = kFullWeight - row[x];
    }
  }
}

void weigh_regions(const RegionWeights& op, const Pass& pass, Driver& driver) {
  with_sample_type(pass.inputs[0].format, [&]<typename Sample>(Sample) {
    driver.for_each_tile(pass, {}, [&](const Tile& tile) { weigh_tile<Sample>(op, tile); });
  });
}

void blend_by_weights(const WeightedBlend& op, const Pass& pass, Driver& driver) {
  for (int index = 0; index < std::ssize(pass.outputs); ++index) {
    const BlendedPlane plane(op, pass, index);
    with_sample_type(plane.format, [&]<typename Sample>(Sample) {
      driver.for_each_tile({plane.format, plane.source, plane.target}, {}, [&](const Tile& tile) {
        const RowBlender<Sample> blender(plane, tile);
        for (int y = tile.top; y < tile.bottom; ++y) blender.blend(y);
      });
    });
  }
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(RegionWeights, weigh_regions)
CUFILTERS_DISPATCH(WeightedBlend, blend_by_weights)
#endif
