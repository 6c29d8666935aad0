// SPDX-License-Identifier: LGPL-2.1-or-later
// The loop of the detectors, which look at luma and draw in gray.
#if defined(CUFILTERS_CPU_LUMA_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CUFILTERS_CPU_LUMA_INL_H
#undef CUFILTERS_CPU_LUMA_INL_H
#else
#define CUFILTERS_CPU_LUMA_INL_H
#endif

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/ops.h"
#include "cpu/channels-inl.h"
#include "cpu/filter_rows.h"
#include "cpu/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

template <typename Sample, std::size_t Count>
HWY_INLINE Vector<std::int32_t> weighted_sum(const std::array<const Sample*, Count>& rows,
                                             const std::array<int, Count>& weights, int x) {
  auto sum = splat(0);
  for (std::size_t channel = 0; channel < Count; ++channel) {
    if (weights[channel] == 0) continue;
    sum += splat(weights[channel]) * load_as<std::int32_t>(rows[channel] + x);
  }
  return sum;
}

template <typename Sample, std::size_t Count>
void weigh_channels(std::array<const Sample*, Count> rows, std::array<int, Count> weights,
                    int width, Sample* luma) {
  const auto half = splat(1 << (kLumaBits - 1));
  for (int x = 0; x < width; x += kLanes<std::int32_t>) {
    store(hn::ShiftRight<kLumaBits>(weighted_sum(rows, weights, x) + half), luma + x);
  }
}

/// As filter_rows, but the filter sees and makes one sample for each pixel.
template <typename Sample, typename FilterRow>
void filter_luma_rows(const Tile& tile, Window window, const LumaWeights& weights,
                      const FilterRow& filter_row) {
  if (tile.channels() == 1) return filter_rows<Sample>(tile, window, filter_row);

  const int margin = window.radius_x;
  PlanarReader<Sample> reader(tile, tile.pass.source, margin, 1);
  RowRing<Sample> luma(tile.scratch, window.height(), tile.width, margin);
  auto* gray = take_row<Sample>(tile.scratch, tile.width);
  RowWriter<Sample> writer(tile);

  const auto enter = [&](int y) {
    const Sample* row = reader.read(y) - margin;
    std::array<const Sample*, kMaxChannels> rows{};
    for (int channel = 0; channel < tile.channels(); ++channel) {
      rows[channel] = row + reader.start_of(channel);
    }
    weigh_channels(rows, weights, tile.width + 2 * margin, luma.push() - margin);
  };
  slide_down(tile, window.radius_y, enter, [&](int y) {
    filter_row(luma.rows(), gray);
    writer.write(y,
                 [&](Sample* row) { repeat_in_channels(gray, tile.width, tile.channels(), row); });
  });
}

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
