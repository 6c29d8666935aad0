// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cstdint>

#include "cpu/filter_luma_rows.h"
#include "cpu/kernels.h"
#include "cpu/prefetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/ops/sobel.cpp"
#include <hwy/foreach_target.h>

#include "cpu/drawing-inl.h"
#include "cpu/ops/gradient-inl.h"
#include "cpu/pairs-inl.h"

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

/// The unscaled magnitude of 8-bit samples, whose gradients fit 16-bit lanes.
void draw_plain_row(const Sobel& op, GradientRows<std::uint8_t> rows, int width,
                    Lookahead lookahead, std::uint8_t* levels) {
  const Shorts black = splat<std::int16_t>(op.drawing.black);
  const Shorts range = splat<std::int16_t>(op.drawing.range);
  for (int x = 0; x < width; x += kLanes<std::int16_t>) {
    lookahead.fetch<std::uint8_t, kLanes<std::int16_t>>(x);
    auto g = rows.at<std::int16_t>(x);
    Pairs both = pair_up(g.x, g.y);
    Sums lengths = add_products(splat_sums(0), both, both);
    for (auto& part : lengths) part = rounded_root(part);
    store(hn::Min(narrow(lengths), range) + black, levels + x);
  }
}

template <typename Sample>
void draw_tile(const Sobel& op, const Tile& tile) {
  const bool plain = op.is_plain_magnitude();
  int y = tile.top;
  filter_luma_rows<Sample>(tile, kWindow, op.luma_weights, [&](Rows<Sample> rows, Sample* levels) {
    const GradientRows<Sample> gradients(rows);
    if constexpr (sizeof(Sample) == 1) {
      if (plain) return draw_plain_row(op, gradients, tile.width, {tile, y++, 1}, levels);
    }
    draw_row(op, gradients, tile.width, levels);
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
namespace cufilters::cpu {

HWY_EXPORT(apply_sobel);

void apply(const Sobel& op, const Pass& pass, Workspace& workspace) {
  HWY_DYNAMIC_DISPATCH(apply_sobel)(op, pass, workspace.driver);
}

}  // namespace cufilters::cpu
#endif
