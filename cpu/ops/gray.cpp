// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cstdint>
#include <cstring>

#include "cpu/filter_luma_rows.h"
#include "cpu/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/ops/gray.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

/// A pixel of four bytes is one lane, so its channels need not be taken apart.
void gray_row_of_words(const LumaWeights weights, std::uint32_t filtered_bits,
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

void apply_gray(const Gray& op, const Pass& pass, Driver& driver) {
  if (pass.format.channels == 4) {
    Pass whole_pixels = pass;  // the row copies the fourth channel, so the writer need not
    whole_pixels.channels = pass.format.all_channels();
    driver.for_each_tile(whole_pixels, {}, [&](const Tile& tile) {
      filter_rows<std::uint8_t>(tile, {0, 0}, [&](Rows<std::uint8_t> rows, std::uint8_t* results) {
        gray_row_of_words(op.luma_weights, pass.filtered_bits(), rows[0], tile.width, results);
      });
    });
    return;
  }
  driver.for_each_tile(pass, {}, [&](const Tile& tile) {
    filter_luma_of_rgb(tile, {0, 0}, op.luma_weights,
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
