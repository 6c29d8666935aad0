// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>

#include "core/ops/separable.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/separable.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/centred-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

/// The sums of a separable kernel, for filter_centred_rows.
class SeparableSums {
 public:
  SeparableSums(const SeparableKernel& kernel, const Tile& tile)
      : along_rows_{{kernel.x.data(), kernel.x.data()}, kernel.window().width()},
        along_columns_(staggered(kernel.y, tile.scratch)),
        count_(tile.samples()),
        pixel_(tile.channels()),
        reach_(kernel.window().radius_x * pixel_),
        columns_(take_two_rows(tile.scratch, count_, reach_)) {}

  void operator()(Rows<float> rows, Two<float*> sums) const {
    sum_columns(along_columns_, rows, count_, reach_, columns_);
    sum_rows(along_rows_, columns_, count_, pixel_, sums);
  }

 private:
  /// The weights with a zero after them, for the upper row, and with one before, for the lower.
  static TwoKernels staggered(const Weights& weights, Scratch& scratch) {
    auto* padded = scratch.take<float>(weights.size() + 2);
    std::copy(weights.begin(), weights.end(), padded + 1);
    return {{padded + 1, padded}, static_cast<int>(weights.size()) + 1};
  }

  TwoKernels along_rows_;
  TwoKernels along_columns_;
  int count_;
  int pixel_;
  int reach_;
  Two<float*> columns_;
};

void apply_separable(const Separable& op, const Pass& pass, Driver& driver) {
  const Window window = op.kernel.window();
  for_each_typed_tile(
      driver, pass, centred_footprint(window), [&]<typename Sample>(Sample, const Tile& tile) {
        filter_with_offsets<Sample>(tile, window, SeparableSums(op.kernel, tile), op.offsets);
      });
}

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
CUFILTERS_DISPATCH(Separable, apply_separable)
CUFILTERS_DISPATCH(Sharpen, apply_sharpen)
#endif
