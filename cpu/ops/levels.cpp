// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/levels.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>

#include "cpu/rows/histogram.h"
#include "cpu/rows/look_up.h"
#include "cpu/rows/map_rows.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/levels.cpp"
#include <hwy/foreach_target.h>

#include "cpu/ops/levels/tails-inl.h"
#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

/// The values at two percentiles. Nothing if no sample was counted.
std::optional<Tails> percentiles_in(std::span<const std::uint32_t> counts, double low,
                                    double high) {
  const std::uint32_t total = std::reduce(counts.begin(), counts.end());
  if (total == 0) return std::nullopt;
  const auto first_past = [](auto count, std::uint32_t rank) {
    int steps = 0;
    for (std::uint32_t through = count[0]; through <= rank;) through += count[++steps];
    return steps;
  };
  return Tails{first_past(counts.begin(), FitLevels::rank_of(low, total)),
               static_cast<int>(counts.size()) - 1 -
                   first_past(counts.rbegin(), total - 1 - FitLevels::rank_of(high, total))};
}

/// A few rows show where the tails begin. Nothing if they are long, or miss a percentile.
std::optional<Tails> percentiles_in_tails(const FitLevels& op, const Input& plane, Driver& driver) {
  constexpr int kRowStep = 16;
  constexpr double kLongestTail = 8;
  const auto with_room = [](double percent) { return 1.5 * percent + 0.25; };
  const double below = with_room(op.low_percentile);
  const double above = with_room(100 - op.high_percentile);
  if (std::max(below, above) > kLongestTail) return std::nullopt;

  Input few{plane.format, {plane.plane.row(kRowStep / 2), kRowStep * plane.plane.stride}};
  few.format.height /= kRowStep;
  const auto tails = percentiles_in(count_values(few, nullptr, driver), below, 100 - above);
  if (!tails || tails->high - tails->low < 2) return std::nullopt;
  const auto found =
      percentiles_in(count_tails(plane, *tails, driver), op.low_percentile, op.high_percentile);
  return found && tails->hold(found->low) && tails->hold(found->high) ? found : std::nullopt;
}

void fit_levels(const FitLevels& op, const Pass& pass, Driver& driver) {
  constexpr int kLeastRowsForTails = 64;
  const Input& plane = pass.inputs[0];
  const Input* weights = pass.inputs.size() > 2 ? &pass.inputs[2] : nullptr;
  std::optional<Tails> found;
  if (weights == nullptr && plane.format.height >= kLeastRowsForTails)
    found = percentiles_in_tails(op, plane, driver);
  if (!found)
    found =
        percentiles_in(count_values(plane, weights, driver), op.low_percentile, op.high_percentile);
  const Levels* last = pass.has_history ? pass.inputs[1].values<Levels>() : nullptr;
  *pass.outputs[0].values<Levels>() =
      found ? op.fit(found->low, found->high, last) : FitLevels::carry_over(last);
}

template <typename Value, typename Result>
void stretch_straight(const Stretch& op, Ramp ramp, const Value* values, int count,
                      Result* results) {
  const auto whole = splat(ramp.whole);
  const auto fraction = splat(ramp.fraction);
  const auto slope = splat(ramp.slope);
  const auto range = splat(op.range);
  const auto base = splat(op.base);
  for (int i = 0; i < count; i += kLanes<float>) {
    const auto share = ((to_float(load_as<std::int32_t>(values + i)) - whole) - fraction) * slope;
    store(to_int(hn::Min(hn::Max(share, splat(0.0F)), splat(1.0F)) * range + base), results + i);
  }
}

template <typename Result>
Result curved_result(const Stretch& op, Ramp ramp, int value) {
  const float share = ramp.unclamped(static_cast<float>(value));
  if (share <= 0 || share >= 1) return static_cast<Result>(op.straight(share <= 0 ? 0 : 1));
  return static_cast<Result>(op.curved(share));
}

template <typename Value, typename Result>
void stretch_plane(const Stretch& op, const Pass& pass, Driver& driver) {
  const Ramp ramp = op.ramp(pass.inputs.size() > 1 ? pass.inputs[1].values<Levels>() : nullptr);
  const int size = pass.inputs[0].format.max_value() + 1;
  std::uint16_t* table = nullptr;
  if (op.is_curved() && pass.format.row_samples() * pass.format.height > size) {
    table = driver.pass_scratch().take_stale<std::uint16_t>(size);
    for (int value = 0; value < size; ++value)
      table[value] = curved_result<Result>(op, ramp, value);
  }
  driver.for_each_tile(pass, {}, [&](const Tile& tile) {
    map_rows<Value, Result>(tile, [&, table](const Value* values, Result* results, int /*y*/) {
      const int count = tile.samples();
      if (!op.is_curved()) return stretch_straight(op, ramp, values, count, results);
      if (table != nullptr) {
        look_up(table, values, count, results);
      } else {
        for (int i = 0; i < count; ++i) results[i] = curved_result<Result>(op, ramp, values[i]);
      }
    });
  });
}

void stretch(const Stretch& op, const Pass& pass, Driver& driver) {
  using Byte = std::uint8_t;
  using Deep = std::uint16_t;
  if (pass.format.sample_bytes() > 1) return stretch_plane<Deep, Deep>(op, pass, driver);
  if (pass.inputs[0].format.sample_bytes() > 1) return stretch_plane<Deep, Byte>(op, pass, driver);
  stretch_plane<Byte, Byte>(op, pass, driver);
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(Stretch, stretch)
CUFILTERS_DISPATCH(FitLevels, fit_levels)
#endif
