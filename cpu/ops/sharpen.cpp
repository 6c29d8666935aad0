// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/runtime/kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/ops/sharpen.cpp"
#include <hwy/foreach_target.h>

#include "cpu/ops/separable_sums-inl.h"
#include "cpu/rows/centred-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

template <typename Sample>
void sharpen_row(const Sharpen& op, const float* centred, const float* blurred, const Tile& tile,
                 Sample* results) {
  const auto amount = splat(op.amount);
  const auto cutoff = splat(op.cutoff);
  const auto offset = splat(static_cast<float>(tile.pass.format.mid_value()) + 0.5F);
  const auto max_value = splat<float>(tile.pass.format.max_value());
  for (int i = 0, count = tile.samples(); i < count; i += kLanes<float>) {
    const auto centre = load(centred + i);
    const auto detail = centre - load(blurred + i);
    const auto sharp =
        hn::IfThenElse(hn::Lt(hn::Abs(detail), cutoff), centre, fused(amount, detail, centre));
    store_clamped(sharp + offset, max_value, results + i);
  }
}

template <typename Sample>
void sharpen_tile(const Sharpen& op, const Tile& tile) {
  filter_centred_rows<Sample>(tile, op.blur.window(), SeparableSums(op.blur, tile),
                              [&](const float* centred, const float* blurred, Sample* results) {
                                sharpen_row(op, centred, blurred, tile, results);
                              });
}

void apply_sharpen(const Sharpen& op, const Pass& pass, Driver& driver) {
  for_each_typed_tile(
      driver, pass, centred_footprint(op.blur.window()),
      [&]<typename Sample>(Sample, const Tile& tile) { sharpen_tile<Sample>(op, tile); });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cufilters::cpu {

HWY_EXPORT(apply_sharpen);

void apply(const Sharpen& op, const Pass& pass, Workspace& workspace) {
  HWY_DYNAMIC_DISPATCH(apply_sharpen)(op, pass, workspace.driver);
}

}  // namespace cufilters::cpu
#endif
