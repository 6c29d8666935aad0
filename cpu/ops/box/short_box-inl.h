// SPDX-License-Identifier: LGPL-2.1-or-later
// A small box of 8-bit samples, in 16-bit lanes and with no shuffle between them.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "cpu/rows/filter_rows.h"
#include "cpu/rows/prefetch.h"
#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

class ShortBox {
  using Sum = std::uint16_t;

 public:
  static constexpr int kColumnBytes = 5;

  static bool takes(Window window, const Pass& pass) {
    // A window costs a load for each column. In a wider one, a running sum is as quick.
    constexpr int kLargestRadius = 5;
    return pass.format.sample_bytes() == 1 && pass.border != Border::inside && window.area() > 1 &&
           std::max(window.radius_x, window.radius_y) <= kLargestRadius;
  }

  ShortBox(Window window, const Tile& tile)
      : window_(window),
        tile_(tile),
        reach_(window.radius_x * tile.channels()),
        columns_(take_row<Sum>(tile.scratch, tile.samples() + 2 * reach_)) {}

  void run() const {
    RowWriter<std::uint8_t> writer(tile_, Prefetching::by_lookahead);
    const auto slide = [&](const auto*... rows) { slide_columns(rows...); };
    slide_sums_down<std::uint8_t>(tile_, window_, slide, [&](int y) {
      const Lookahead lookahead(tile_, y, window_.radius_y);
      writer.write(y, [&](std::uint8_t* means) { average_row(lookahead, means); });
    });
  }

 private:
  static constexpr int kStep = kLanes<Sum>;
  /// Vectors that share the cost of the loop over a window's columns.
  static constexpr int kVectors = std::min(kBlock / kStep, 4);

  void slide_columns(const std::uint8_t* leaving, const std::uint8_t* entering) const {
    const int count = tile_.samples() + 2 * reach_;
    Sum* columns = columns_;
    HWY_UNROLL(2)
    for (int i = 0; i < count; i += kStep) {
      store(load(columns + i) + load_as<Sum>(entering + i) - load_as<Sum>(leaving + i),
            columns + i);
    }
  }

  void average_row(Lookahead lookahead, std::uint8_t* means) const {
    // This reciprocal is rounded up, and is exact for sums below 2^15 (Granlund and Montgomery).
    const unsigned area = window_.area();
    const int shift = static_cast<int>(std::bit_width(area)) - 1;
    const auto reciprocal = splat<Sum>((1U << (16 + shift)) / area + 1);
    const auto half = splat<Sum>(area / 2);
    const std::ptrdiff_t pixel = tile_.channels();
    const std::ptrdiff_t span = 2 * reach_;
    const int count = tile_.samples();
    const Sum* columns = columns_;
    for (int i = 0; i < count; i += kVectors * kStep, columns += kVectors * kStep) {
      lookahead.fetch<std::uint8_t, kVectors * kStep>(i);
      std::array<Vector<Sum>, kVectors> sums;
      for (int v = 0; v < kVectors; ++v) sums[v] = half + load(columns + v * kStep);
      for (const Sum* pair = columns + pixel; pair < columns + span; pair += 2 * pixel) {
        for (int v = 0; v < kVectors; ++v)
          sums[v] += load(pair + v * kStep) + load(pair + pixel + v * kStep);
      }
      for (int v = 0; v < kVectors; ++v) {
        const auto mean = hn::ShiftRightSame(hn::MulHigh(sums[v], reciprocal), shift);
        store(hn::BitCast(Full<std::int16_t>(), mean), means + i + v * kStep);
      }
    }
  }

  Window window_;
  const Tile& tile_;
  int reach_;  // of the window, in samples
  Sum* columns_;
};

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
