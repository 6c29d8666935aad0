// SPDX-License-Identifier: LGPL-2.1-or-later

#include "core/ops/convolve.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/convolve.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/centred-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

HWY_INLINE Strip sum_along(const float* weights, int width, const float* values, int pixel) {
  Strip sum;
  for (int tap = 0; tap < width; ++tap) sum.add(weights[tap], values + tap * pixel);
  return sum;
}

/// All rows but the first and the last lie in both windows, and are loaded once for the two.
template <typename Width>
void sum_windows(const Convolve& op, Width width, Rows<float> rows, const Tile& tile,
                 Two<float*> sums) {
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
        Strip::add_to_both(upper_part, lower_part, {weights[width + tap], weights[tap]}, values);
      }
      upper.add(upper_part);
      lower.add(lower_part);
    }
    lower.add(sum_along(weights, width, rows[height] + i - reach, pixel));
    upper.store_to(sums[0] + i);
    lower.store_to(sums[1] + i);
  }
}

/// With a constant width the rows of the commonest kernels unroll.
void sum_windows(const Convolve& op, Rows<float> rows, const Tile& tile, Two<float*> sums) {
  const int width = op.window.width();
  if (width == 3) return sum_windows(op, std::integral_constant<int, 3>(), rows, tile, sums);
  sum_windows(op, width, rows, tile, sums);
}

void apply_convolve(const Convolve& op, const Pass& pass, Driver& driver) {
  for_each_typed_tile(driver, pass, centred_footprint(op.window),
                      [&]<typename Sample>(Sample, const Tile& tile) {
                        const auto sum = [&](Rows<float> rows, Two<float*> sums) {
                          sum_windows(op, rows, tile, sums);
                        };
                        filter_with_offsets<Sample>(tile, op.window, sum, op.offsets);
                      });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(Convolve, apply_convolve)
#endif
