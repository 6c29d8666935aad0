// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cstdint>

#include "core/ops/gray.h"
#include "cpu/rows/luma.h"
#include "cpu/rows/row_ring.h"
#include "cpu/rows/row_writer.h"
#include "cpu/rows/sample_run.h"
#include "cpu/rows/samples.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/gray.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

/// A pixel of four bytes is one lane, so its channels need not be taken apart.
void gray_four_channels(const LumaWeights weights, std::uint32_t filtered_bits,
                        const std::uint8_t* pixels, int width, std::uint8_t* results) {
  const auto* words = reinterpret_cast<const std::uint32_t*>(pixels);
  const auto filtered = splat(filtered_bits);
  for (int x = 0; x < width; x += kLanes<std::uint32_t>) {
    const auto pixel = load(words + x);
    auto sum = splat(1U << (kLumaBits - 1));
    for (int channel = 0; channel < kMaxChannels; ++channel) {
      if (weights[channel] == 0) continue;
      const auto sample = hn::ShiftRightSame(pixel, 8 * channel) & splat(0xFFU);
      sum += sample * splat<std::uint32_t>(weights[channel]);
    }
    const auto gray = hn::ShiftRight<kLumaBits>(sum) * splat(0x01010101U);
    store((gray & filtered) | hn::AndNot(filtered, pixel),
          reinterpret_cast<std::uint32_t*>(results) + x);
  }
}

void gray_three_channels(const LumaWeights& weights, const std::uint8_t* pixels, int width,
                         std::uint8_t* luma, std::uint8_t* results) {
  round_luma_of_pixels(pixels, {weights[0], weights[1], weights[2]}, width, luma);
  repeat_in_channels(luma, width, 3, results);
}

void gray_tile(const Gray& op, std::uint32_t filtered_bits, const Tile& tile) {
  const Input input{tile.pass.format, tile.pass.source};
  auto* spare = take_row<std::uint8_t>(tile.scratch, tile.padded_samples());
  auto* luma = take_row<std::uint8_t>(tile.scratch, tile.width);
  RowWriter<std::uint8_t> writer(tile);
  for (int y = tile.top; y < tile.bottom; ++y) {
    const std::uint8_t* pixels =
        values_of({input, y, tile.left * tile.channels(), tile.padded_samples()}, spare);
    writer.write(y, [&](std::uint8_t* results) {
      if (tile.channels() == 3) {
        gray_three_channels(op.luma_weights, pixels, tile.width, luma, results);
      } else {
        gray_four_channels(op.luma_weights, filtered_bits, pixels, tile.width, results);
      }
    });
  }
}

void apply_gray(const Gray& op, const Pass& pass, Driver& driver) {
  Pass whole_pixels = pass;  // the rows keep a fourth channel, so the writer need not copy it
  whole_pixels.channels = pass.format.all_channels();
  driver.for_each_tile(whole_pixels, {},
                       [&](const Tile& tile) { gray_tile(op, pass.filtered_bits(), tile); });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(Gray, apply_gray)
#endif
