// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/motion.h"

#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/motion.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

#include "cpu/ops/motion/columns-inl.h"
// These two build on it.
#include "core/ops/portable/motion-inl.h"
#include "core/ops/portable/warp-inl.h"

/// Calls work(column, row). A thread takes enough whole rows to be worth waking.
template <typename Work>
void for_each_cell(Driver& driver, int columns, int rows, const Work& work) {
  constexpr int kLeastCells = 512;
  const int band = ceil_div(kLeastCells, columns);
  driver.for_each_part(ceil_div(rows, band), [&](int part, Scratch&) {
    for (int row = part * band; row < std::min((part + 1) * band, rows); ++row) {
      for (int column = 0; column < columns; ++column) work(column, row);
    }
  });
}

template <typename Search>
void fill_field(const Search& op, const Pass& pass, Driver& driver) {
  const MotionPlanes planes(pass);
  for_each_cell(driver, planes.found.width, planes.found.height, [&](int column, int row) {
    planes.found.at(column, row) = motion_at(op, planes, column, row);
  });
}

void track_motion(const TrackMotion& op, const Pass& pass, Driver& driver) {
  fill_field(op, pass, driver);
}

void refine_motion(const RefineMotion& op, const Pass& pass, Driver& driver) {
  fill_field(op, pass, driver);
}

void choose_motion(const ChooseMotion& op, const Pass& pass, Driver& driver) {
  fill_field(op, pass, driver);
}

void warp(const Warp& op, const Pass& pass, Driver& driver) {
  for (int index = 0; index < WarpedPlane::count(pass); ++index) {
    const WarpedPlane plane(pass, index);
    for_each_cell(driver, WarpedPlane::blocks_along(plane.past.width),
                  WarpedPlane::blocks_along(plane.past.height),
                  [&](int column, int row) { warp_block(op, plane, column, row); });
  }
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(TrackMotion, track_motion)
CUFILTERS_DISPATCH(RefineMotion, refine_motion)
CUFILTERS_DISPATCH(ChooseMotion, choose_motion)
CUFILTERS_DISPATCH(Warp, warp)
#endif
