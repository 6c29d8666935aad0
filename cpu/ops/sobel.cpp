// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/ops/sobel.h"
#include "cpu/rows/filter_luma_rows.h"
#include "cpu/rows/prefetch.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/sobel.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/drawing-inl.h"
#include "cpu/rows/gradient-inl.h"
#include "cpu/rows/pairs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

constexpr Window kWindow{1, 1};

template <typename Sample>
void draw_row(const Sobel op, GradientRows<Sample> rows, int width, Sample* levels) {
  for (int x = 0; x < width; x += kLanes<float>) {
    auto g = rows.template at<std::int32_t>(x);
    const auto strength =
        length(to_float(g.x) * splat(op.keep_x), to_float(g.y) * splat(op.keep_y));
    store(draw(op.drawing, strength), levels + x);
  }
}

/// The rounded root of an integer, where that is below 256.
HWY_INLINE Vector<std::int32_t> rounded_root(Vector<std::int32_t> square) {
  const auto value = to_float(square);
  // From 2^24 on floats are even numbers, and their low bits count them.
  const auto even = splat(0x1p24F);
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR
  // Such a root is at least 1/2048 from a tie. One Newton step from x86's 12-bit estimate, fused
  // or not, is several times closer than that, and quicker than the exact root.
  const auto inverse = hn::ApproximateReciprocalSqrt(hn::Max(value, splat(1.0F)));
  const auto estimate = value * inverse;
  const auto doubled = hn::MulAdd(estimate, hn::NegMulAdd(estimate, inverse, splat(3.0F)), even);
#else
  const auto doubled = hn::MulAdd(hn::Sqrt(value), splat(2.0F), even);
#endif
  const Full<std::int32_t> d;
  return hn::BitCast(d, doubled) - hn::BitCast(d, even);
}

/// The unscaled magnitude of 8-bit samples, whose gradients fit 16-bit lanes. The masks' work along
/// a row is done once, for the three windows that hold it.
class PlainMagnitude {
 public:
  PlainMagnitude(const Drawing& drawing, const Tile& tile)
      : drawing_(drawing),
        tile_(tile),
        y_(tile.top),
        above_(tile.scratch.take<Digest>(ceil_div(tile.width, kStep))),
        middle_(tile.scratch.take<Digest>(ceil_div(tile.width, kStep))) {}

  /// Takes the tile's rows in turn.
  void draw_row(Rows<std::uint8_t> rows, std::uint8_t* levels) {
    const int width = tile_.width;
    if (y_ == tile_.top) {
      for (int x = 0; x < width; x += kStep) {
        above_[x / kStep] = digest(rows[0] + x);
        middle_[x / kStep] = digest(rows[1] + x);
      }
    }

    const Shorts black = splat<std::int16_t>(drawing_.black);
    const Shorts range = splat<std::int16_t>(drawing_.range);
    const Lookahead lookahead(tile_, y_++, kWindow.radius_y);
    const std::uint8_t* newest = rows[2];
    Digest* above = above_;
    const Digest* middle = middle_;
    for (std::ptrdiff_t x = 0; x < width; x += kStep, ++above, ++middle) {
      lookahead.fetch<std::uint8_t, kStep>(x);
      Digest below = digest(newest + x);
      Pairs both = pair_up(above->slope + middle->slope + middle->slope + below.slope,
                           below.sum - above->sum);
      *above = below;
      Sums lengths = add_products(splat_sums(0), both, both);
      for (auto& part : lengths) part = rounded_root(part);
      store(hn::Min(narrow(lengths), range) + black, levels + x);
    }
    std::swap(above_, middle_);
  }

 private:
  static constexpr int kStep = kLanes<std::int16_t>;

  struct Digest {
    Shorts slope;  // -1 0 1
    Shorts sum;    // 1 2 1
  };

  static HWY_INLINE Digest digest(const std::uint8_t* at) {
    const Shorts left = load_as<std::int16_t>(at - 1);
    const Shorts centre = load_as<std::int16_t>(at);
    const Shorts right = load_as<std::int16_t>(at + 1);
    return {right - left, left + centre + centre + right};
  }

  Drawing drawing_;
  const Tile& tile_;
  int y_;
  Digest* above_;
  Digest* middle_;
};

template <typename Sample>
void draw_tile(const Sobel& op, const Tile& tile) {
  if constexpr (sizeof(Sample) == 1) {
    if (op.is_plain_magnitude()) {
      PlainMagnitude magnitude(op.drawing, tile);
      return filter_luma_rows<Sample>(
          tile, kWindow, op.luma_weights,
          [&](Rows<Sample> rows, Sample* levels) { magnitude.draw_row(rows, levels); });
    }
  }
  filter_luma_rows<Sample>(tile, kWindow, op.luma_weights, [&](Rows<Sample> rows, Sample* levels) {
    draw_row(op, GradientRows<Sample>(rows), tile.width, levels);
  });
}

void apply_sobel(const Sobel& op, const Pass& pass, Driver& driver) {
  for_each_typed_tile(
      driver, pass, {kWindow, 6 * pass.format.sample_bytes()},
      [&]<typename Sample>(Sample, const Tile& tile) { draw_tile<Sample>(op, tile); });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(Sobel, apply_sobel)
#endif
