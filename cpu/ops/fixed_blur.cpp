// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "core/ops/fixed_blur.h"
#include "cpu/rows/filter_rows.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/fixed_blur.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/pairs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

/// Row sums are kept less this, so that two of them add up within 16 signed bits.
constexpr int kRowBias = 128 << FixedBlur::kFractionBits;

/// One axis of the kernel. A term is a tap times the sum of the two rows at its distance.
class Axis {
 public:
  explicit Axis(const std::vector<std::uint16_t>& taps)
      : radius_(static_cast<int>(taps.size()) - 1) {
    std::copy(taps.begin(), taps.end(), taps_.begin());
    // The centre's term counts its row twice. Its tap is even, and may be too large for a lane.
    taps_[0] = taps[0] / 2;
  }

  /// Writes (start + the sum of the terms) >> Shift. row_at(d) is the row at distance d.
  template <int Shift, typename RowAt, typename Result>
  void convolve(RowAt row_at, std::int32_t start, int count, Result* results) const {
    with_radius([&](auto radius) { sum_terms<Shift>(radius, row_at, start, count, results); });
  }

 private:
  /// Vectors that share the cost of finding each term's rows.
  static constexpr int kVectors = std::min(kBlock / kLanes<std::int16_t>, 4);
  static constexpr int kWidestUnrolled = 16;

  /// Calls work(radius), with a constant where that lets the loop over the terms be unrolled.
  template <int Radius = 1, typename Work>
  void with_radius(const Work& work) const {
    if constexpr (Radius > kWidestUnrolled) {
      work(radius_);
    } else if (radius_ == Radius) {
      work(std::integral_constant<int, Radius>());
    } else {
      with_radius<Radius + 1>(work);
    }
  }

  template <int Shift, typename Radius, typename RowAt, typename Result>
  HWY_NOINLINE void sum_terms(Radius radius, RowAt row_at, std::int32_t start, int count,
                              Result* HWY_RESTRICT results) const {
    for (std::ptrdiff_t i = 0; i < count; i += kVectors * kLanes<std::int16_t>) {
      std::array<Sums, kVectors> sums;
      for (Sums& sum : sums) sum = splat_sums(start);
      for (int near = 0; near <= radius; near += 2) {
        const int far = std::min<int>(near + 1, radius);  // past the radius the tap is 0
        Pairs taps = splat_pair(&taps_[near]);
        for (int v = 0; v < kVectors; ++v) {
          const std::ptrdiff_t at = i + v * kLanes<std::int16_t>;
          Pairs terms = pair_up(load(row_at(-near) + at) + load(row_at(near) + at),
                                load(row_at(-far) + at) + load(row_at(far) + at));
          sums[v] = add_products(sums[v], terms, taps);
        }
      }
      for (int v = 0; v < kVectors; ++v) {
        for (auto& part : sums[v]) part = hn::ShiftRight<Shift>(part);
        store(narrow(sums[v]), results + i + v * kLanes<std::int16_t>);
      }
    }
  }

  int radius_;
  std::array<std::int16_t, FixedBlur::kMaxRadius + 2> taps_{};
};

void widen(const std::uint8_t* samples, int count, std::int16_t* wide) {
  for (int i = 0; i < count; i += kLanes<std::int16_t>) {
    store(load_as<std::int16_t>(samples + i), wide + i);
  }
}

void blur_tile(const FixedBlur& op, const Tile& tile) {
  constexpr int kRowStart = (1 << (FixedBlur::kRowShift - 1)) - (kRowBias << FixedBlur::kRowShift);
  constexpr int kColumnStart =
      (1 << (FixedBlur::kColumnShift - 1)) + (kRowBias << FixedBlur::kTapBits);
  const Axis along_rows(op.taps.x);
  const Axis along_columns(op.taps.y);
  const Window window = op.taps.window();
  const int count = tile.samples();
  const int pixel = tile.channels();
  const int reach = window.radius_x * pixel;

  RowReader<std::uint8_t> reader(tile, window.radius_x, 1);
  RowWriter<std::uint8_t> writer(tile);
  auto* wide = take_row<std::int16_t>(tile.scratch, count + 2 * reach);
  RowRing<std::int16_t> row_sums(tile.scratch, window.height(), count);

  const auto enter = [&](int y) {
    widen(reader.read(y) - reach, count + 2 * reach, wide);
    const auto shifted = [centre = wide + reach, pixel](int dx) { return centre + dx * pixel; };
    along_rows.convolve<FixedBlur::kRowShift>(shifted, kRowStart, count, row_sums.push());
  };
  slide_down(tile, window.radius_y, enter, [&](int y) {
    const auto row = [centre = row_sums.rows() + window.radius_y](int dy) { return centre[dy]; };
    writer.write(y, [&](std::uint8_t* results) {
      along_columns.convolve<FixedBlur::kColumnShift>(row, kColumnStart, count, results);
    });
  });
}

void apply_fixed_blur(const FixedBlur& op, const Pass& pass, Driver& driver) {
  const Window window = op.taps.window();
  driver.for_each_tile(pass, {window, 2 * window.height() + 8},
                       [&](const Tile& tile) { blur_tile(op, tile); });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(FixedBlur, apply_fixed_blur)
#endif
