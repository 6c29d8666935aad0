// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/ops/convolve.cpp"
#include <hwy/foreach_target.h>

#include "cpu/centred-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

HWY_INLINE Strip sum_along(const float* weights, int width, const float* values, int pixel) {
  Strip sum;
  for (int tap = 0; tap < width; ++tap) sum.add(weights[tap], values + tap * pixel);
  return sum;
}

/// All rows but the first and the last lie in both windows, and are loaded once for the two.
void sum_windows(const Convolve& op, Rows<float> rows, const Tile& tile, Two<float*> sums) {
  const int width = op.window.width();
  const int height = op.window.height();
  const int pixel = tile.channels();
  const int reach = op.window.radius_x * pixel;

  for (int i = 0, count = tile.samples(); i < count; i += Strip::kSamples) {
    const float* weights = op.weights.data();
    Strip upper = sum_along(weights, width, rows[0] + i - reach, pixel);
    Strip lower;
    for (int row = 1; row < height; ++row, weights += width) {
      const float* values = rows[row] + i - reach;
      Strip upper_part;
      Strip lower_part;
      for (int tap = 0; tap < width; ++tap, values += pixel) {
        upper_part.add(weights[width + tap], values);
        lower_part.add(weights[tap], values);
      }
      upper.add(upper_part);
      lower.add(lower_part);
    }
    lower.add(sum_along(weights, width, rows[height] + i - reach, pixel));
    upper.store_to(sums[0] + i);
    lower.store_to(sums[1] + i);
  }
}

void apply_convolve(const Convolve& op, const Pass& pass, Driver& driver) {
  with_sample_type(pass.format, [&]<typename Sample>(Sample) {
    driver.for_each_tile(pass, centred_footprint(op.window), [&](const Tile& tile) {
      const auto sum = [&](Rows<float> rows, Two<float*> sums) {
        sum_windows(op, rows, tile, sums);
      };
      filter_with_offsets<Sample>(tile, op.window, sum, op.offsets);
    });
  });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cufilters::cpu {

HWY_EXPORT(apply_convolve);

void apply(const Convolve& op, const Pass& pass, Workspace& workspace) {
  HWY_DYNAMIC_DISPATCH(apply_convolve)(op, pass, workspace.driver);
}

}  // namespace cufilters::cpu
#endif
