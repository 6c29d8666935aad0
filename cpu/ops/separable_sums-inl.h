// SPDX-License-Identifier: LGPL-2.1-or-later
// The sums of a separable kernel, for filter_centred_rows.
#if defined(CUFILTERS_CPU_OPS_SEPARABLE_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CUFILTERS_CPU_OPS_SEPARABLE_SUMS_INL_H
#undef CUFILTERS_CPU_OPS_SEPARABLE_SUMS_INL_H
#else
#define CUFILTERS_CPU_OPS_SEPARABLE_SUMS_INL_H
#endif

#include <algorithm>

#include "core/ops.h"
#include "cpu/rows/weighted_sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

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

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
