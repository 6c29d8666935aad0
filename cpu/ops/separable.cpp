// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/runtime/kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/ops/separable.cpp"
#include <hwy/foreach_target.h>

#include "cpu/ops/separable_sums-inl.h"
#include "cpu/rows/centred-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

void apply_separable(const Separable& op, const Pass& pass, Driver& driver) {
  const Window window = op.kernel.window();
  for_each_typed_tile(
      driver, pass, centred_footprint(window), [&]<typename Sample>(Sample, const Tile& tile) {
        filter_with_offsets<Sample>(tile, window, SeparableSums(op.kernel, tile), op.offsets);
      });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cufilters::cpu {

HWY_EXPORT(apply_separable);

void apply(const Separable& op, const Pass& pass, Workspace& workspace) {
  HWY_DYNAMIC_DISPATCH(apply_separable)(op, pass, workspace.driver);
}

}  // namespace cufilters::cpu
#endif
