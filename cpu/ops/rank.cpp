// SPDX-License-Identifier: LGPL-2.1-or-later
// Chooses among the ways to find a rank.
#include <limits>

#include "cpu/kernels.h"
#include "cpu/ops/window_histogram.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/ops/rank.cpp"
#include <hwy/foreach_target.h>

#include "cpu/ops/bit_selection-inl.h"
#include "cpu/ops/column_histograms-inl.h"
#include "cpu/ops/median_network-inl.h"
#include "cpu/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

template <typename Sample>
bool suits_bit_selection(Window window, int depth) {
  // Both costs are those of one result, in comparisons of vectors.
  const int selection = window.area() * depth / kLanes<Sample>;
  const int histogram = sizeof(Sample) == 1 ? 20 : 60 + 4 * window.height();
  return selection < histogram && window.area() <= std::numeric_limits<Sample>::max();
}

template <typename Sample>
void select_rank(const Rank& op, const Pass& pass, Driver& driver) {
  const Window window = op.window;
  if (op.is_3x3_median()) return Stencil<Median3x3<Sample>>::apply(pass, driver);
  if (window.radius_x == 2 && window.radius_y == 2 && op.index == window.area() / 2) {
    return Stencil<MedianNetwork<Sample, 2>>::apply(pass, driver);
  }

  const Footprint rows{window, (window.height() + 2) * pass.format.sample_bytes()};
  if (suits_bit_selection<Sample>(window, pass.format.depth)) {
    driver.for_each_tile(pass, rows,
                         [&](const Tile& tile) { BitSelection<Sample>(op, tile).run(); });
  } else if constexpr (sizeof(Sample) == 1) {
    driver.for_each_tile(pass, {window, ColumnHistograms::kColumnBytes},
                         [&](const Tile& tile) { ColumnHistograms(op, tile).run(); });
  } else {
    driver.for_each_tile(pass, rows,
                         [&](const Tile& tile) { select_by_window_histogram(op, tile); });
  }
}

void apply_rank(const Rank& op, const Pass& pass, Driver& driver) {
  with_sample_type(pass.format,
                   [&]<typename Sample>(Sample) { select_rank<Sample>(op, pass, driver); });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cufilters::cpu {

HWY_EXPORT(apply_rank);

void apply(const Rank& op, const Pass& pass, Workspace& workspace) {
  HWY_DYNAMIC_DISPATCH(apply_rank)(op, pass, workspace.driver);
}

}  // namespace cufilters::cpu
#endif
