// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cstdint>
#include <cstring>

#include "cpu/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/ops/gray.cpp"
#include <hwy/foreach_target.h>

#include "cpu/luma-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

void apply_gray(const Gray& op, const Pass& pass, Driver& driver) {
  driver.for_each_tile(pass, {}, [&](const Tile& tile) {
    filter_luma_rows<std::uint8_t>(tile, {0, 0}, op.luma_weights,
                                   [&](Rows<std::uint8_t> luma, std::uint8_t* gray) {
                                     std::memcpy(gray, luma[0], tile.width);
                                   });
  });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cufilters::cpu {

HWY_EXPORT(apply_gray);

void apply(const Gray& op, const Pass& pass, Workspace& workspace) {
  HWY_DYNAMIC_DISPATCH(apply_gray)(op, pass, workspace.driver);
}

}  // namespace cufilters::cpu
#endif
