// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/threshold.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/ops/box.h"
#include "cpu/rows/filter_rows.h"
#include "cpu/rows/histogram.h"
#include "cpu/rows/map_rows.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/threshold.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/simd-inl.h"

namespace cufilters::cpu {
template <>
void run(const Box& op, const Pass& pass, Driver& driver);
}

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

/// `levels_at(i)` gives a vector of levels.
template <typename Sample, typename LevelsAt>
void compare_row(Comparison comparison, const Sample* values, LevelsAt levels_at, int count,
                 Sample* results) {
  // value > level + bias, in the samples' own lanes: what saturates is on the right side of it.
  const bool raises = comparison.bias >= 0;
  const auto margin = splat<Sample>(raises ? comparison.bias : -comparison.bias - 1);
  const auto within = splat<Sample>(raises ? comparison.otherwise : comparison.above);
  const auto beyond = splat<Sample>(raises ? comparison.above : comparison.otherwise);
  for (int i = 0; i < count; i += kLanes<Sample>) {
    const auto value = load(values + i);
    const auto level = levels_at(i);
    const auto distance = raises ? hn::SaturatedSub(value, level) : hn::SaturatedSub(level, value);
    const auto is_within = hn::SaturatedSub(distance, margin) == splat<Sample>(0);
    store(hn::IfThenElse(is_within, within, beyond), results + i);
  }
}

template <typename Sample>
struct OneLevel {
  Sample level;
  HWY_INLINE Vector<Sample> operator()(int /*i*/) const { return splat(level); }
};

template <typename Sample>
struct RowOfLevels {
  const Sample* levels;
  HWY_INLINE Vector<Sample> operator()(int i) const { return load(levels + i); }
};

void threshold(const Threshold& op, const Pass& pass, Driver& driver) {
  const int level = pass.inputs.size() > 1 ? *pass.inputs[1].values<int>() : 0;
  for_each_typed_tile(driver, pass, {}, [&]<typename Sample>(Sample, const Tile& tile) {
    map_rows<Sample>(tile, [&](const Sample* values, Sample* results, int /*y*/) {
      compare_row(op.comparison, values, OneLevel<Sample>{static_cast<Sample>(level)}, tile.width,
                  results);
    });
  });
}

void adaptive_threshold(const AdaptiveThreshold& op, const Pass& pass, Driver& driver) {
  const PlaneFormat& format = pass.format;
  const std::ptrdiff_t stride = round_up(format.row_bytes(), kBlock);
  Pass averaging = pass;
  averaging.target = {driver.pass_scratch().take_stale<std::uint8_t>(stride * format.height),
                      stride};
  run(Box{op.window}, averaging, driver);
  for_each_typed_tile(driver, pass, {}, [&]<typename Sample>(Sample, const Tile& tile) {
    const TileRows<Sample> means(tile, {format, {averaging.target.data, stride}});
    map_rows<Sample>(tile, [&](const Sample* values, Sample* results, int y) {
      compare_row(op.comparison, values, RowOfLevels<Sample>{means.read(y)}, tile.width, results);
    });
  });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(Threshold, threshold)
CUFILTERS_DISPATCH(AdaptiveThreshold, adaptive_threshold)

namespace cufilters::cpu {

template <>
void run(const OtsuLevel& op, const Pass& pass, Driver& driver) {
  const std::span counts = count_values(pass.inputs[0], nullptr, driver);
  const auto moments_of = [&](std::size_t value) {
    return Moments{counts[value], counts[value] * value};
  };
  Moments all{};
  for (std::size_t value = 0; value < counts.size(); ++value) all = all + moments_of(value);

  int& best = *pass.outputs[0].values<int>() = op.if_flat;
  double best_score = 0;
  Moments lower{};
  for (std::size_t value = 0; value < counts.size(); ++value) {
    if (counts[value] == 0) continue;
    lower = lower + moments_of(value);
    if (const double score = OtsuLevel::score(lower, all); score > best_score) {
      best_score = score;
      best = static_cast<int>(value);
    }
  }
}

}  // namespace cufilters::cpu
#endif
