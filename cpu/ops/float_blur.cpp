// SPDX-License-Identifier: LGPL-2.1-or-later
#include <array>
#include <cstdint>
#include <span>

#include "cpu/filter_rows.h"
#include "cpu/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/ops/float_blur.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

/// The order of each sum is fixed, so several run side by side to hide the latency of its adds.
constexpr int kVectors = 4;
constexpr int kStep = kVectors * kLanes<float>;
using Totals = std::array<Vector<float>, kVectors>;

HWY_INLINE Vector<float> as_float(Vector<float> values) {
  return values;
}

HWY_INLINE Vector<float> as_float(Vector<std::int32_t> values) {
  return to_float(values);
}

/// The weighted sums of kStep samples. row_at(d) is the row at distance d, whose values are paired
/// in lanes of type T.
template <typename T, typename RowAt>
HWY_INLINE Totals weighted_sums(std::span<const float> taps, RowAt row_at) {
  Totals totals;
  for (auto& total : totals) total = splat(0.0F);
  for (int distance = static_cast<int>(taps.size()) - 1; distance > 0; --distance) {
    for (int v = 0; v < kVectors; ++v) {
      const int at = v * kLanes<float>;
      const auto pair = load_as<T>(row_at(-distance) + at) + load_as<T>(row_at(distance) + at);
      totals[v] += splat(taps[distance]) * as_float(pair);
    }
  }
  for (int v = 0; v < kVectors; ++v) {
    totals[v] += splat(taps[0]) * as_float(load_as<T>(row_at(0) + v * kLanes<float>));
  }
  return totals;
}

template <typename Sample>
void sum_columns(std::span<const float> taps, Rows<Sample> centre, int begin, int end,
                 float* columns) {
  for (int i = begin; i < end; i += kStep) {
    Totals totals = weighted_sums<std::int32_t>(taps, [=](int dy) { return centre[dy] + i; });
    for (int v = 0; v < kVectors; ++v) store(totals[v], columns + i + v * kLanes<float>);
  }
}

template <typename Sample>
void sum_row(std::span<const float> taps, const float* columns, const Tile& tile, Sample* results) {
  const int count = tile.samples();
  const int pixel = tile.channels();
  const auto max_value = splat(tile.pass.format.max_value());
  for (int i = 0; i < count; i += kStep) {
    Totals totals = weighted_sums<float>(taps, [=](int dx) { return columns + i + dx * pixel; });
    for (int v = 0; v < kVectors; ++v) {
      store(hn::Min(to_int(totals[v] + splat(0.5F)), max_value), results + i + v * kLanes<float>);
    }
  }
}

template <typename Sample>
void blur_tile(const FloatBlur& op, const Tile& tile) {
  const Window window = op.taps.window();
  const int reach = window.radius_x * tile.channels();
  auto* columns = take_row<float>(tile.scratch, tile.samples(), reach);
  filter_rows<Sample>(tile, window, [&](Rows<Sample> rows, Sample* results) {
    sum_columns<Sample>(op.taps.y, rows + window.radius_y, -reach, tile.samples() + reach, columns);
    sum_row(op.taps.x, columns, tile, results);
  });
}

void apply_float_blur(const FloatBlur& op, const Pass& pass, Driver& driver) {
  const Window window = op.taps.window();
  with_sample_type(pass.format, [&]<typename Sample>(Sample) {
    driver.for_each_tile(pass, {window, (window.height() + 2) * pass.format.sample_bytes() + 4},
                         [&](const Tile& tile) { blur_tile<Sample>(op, tile); });
  });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cufilters::cpu {

HWY_EXPORT(apply_float_blur);

void apply(const FloatBlur& op, const Pass& pass, Workspace& workspace) {
  HWY_DYNAMIC_DISPATCH(apply_float_blur)(op, pass, workspace.driver);
}

}  // namespace cufilters::cpu
#endif
