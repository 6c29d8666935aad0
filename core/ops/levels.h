// SPDX-License-Identifier: LGPL-2.1-or-later
// The arithmetic of culevels.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/ops/exponential.h"
#include "core/ops/histogram.h"
#include "core/ops/needs.h"

namespace cufilters {

/// Takes a value to its share of a span. In two parts, the span's start loses no precision.
struct Ramp {
  float whole;
  float fraction;
  float slope;

  constexpr float unclamped(float value) const { return ((value - whole) - fraction) * slope; }
};

/// The span of a frame's values that is stretched.
struct Levels {
  double low;
  double high;
  Ramp light;
  Ramp chroma;
  int is_known;
  int unused;

  /// `range` is from black to white, and `depth` the input's.
  static constexpr Levels between(double low, double high, int range, int depth) {
    const double span = high == low ? 1 : high - low;
    const double whole = (low + 0x1.8p52) - 0x1.8p52;  // the nearest
    const double gain = range / span;
    const double neutral = 1 << (depth - 1);
    return {
        low,
        high,
        {static_cast<float>(whole), static_cast<float>(low - whole), static_cast<float>(1 / span)},
        {static_cast<float>(neutral), static_cast<float>(-neutral / gain),
         static_cast<float>(gain / (2 * neutral - 1))},
        1,
        0};
  }
};

/// Measures a frame's Levels. Its inputs are the luma, the last frame's Levels, and maybe a plane
/// of 16-bit weights, where 0 leaves a sample out. Its outputs are the Levels and a Tally.
struct FitLevels {
  static constexpr int kMeasured = -1;

  double low_percentile;
  double high_percentile;
  int given_low;  // a code value, or kMeasured; not both are given
  int given_high;
  int min_span;
  double stability;
  int range;  // from black to white
  int depth;

  /// Among `count` sorted samples.
  static constexpr std::uint32_t rank_of(double percentile, std::uint32_t count) {
    return std::min(static_cast<std::uint32_t>(count * percentile / 100), count - 1);
  }

  /// From the two percentiles. `last` may be null.
  constexpr Levels fit(int lowest, int highest, const Levels* last) const {
    const double missing = std::max(0, min_span - (highest - lowest)) / 2.0;
    double low = lowest - missing;
    double high = highest + missing;
    if (given_low != kMeasured) high = std::max(highest, given_low + min_span);
    if (given_high != kMeasured) low = std::min(lowest, given_high - min_span);
    if (last != nullptr && last->is_known != 0) {
      low += stability * (last->low - low);
      high += stability * (last->high - high);
    }
    return with_given_end(low, high);
  }

  /// For a frame with nothing to measure.
  static constexpr Levels carry_over(const Levels* last) {
    return last != nullptr ? *last : Levels{};
  }

  static Needs needs() { return {.reach = kWholeFrame}; }

 private:
  /// History may date from before the end was given.
  constexpr Levels with_given_end(double low, double high) const {
    if (given_low != kMeasured) {
      low = given_low;
      high = std::max(high, low + min_span);
    } else if (given_high != kMeasured) {
      high = given_high;
      low = std::min(low, high - min_span);
    }
    return Levels::between(low, high, range, depth);
  }
};

/// Stretches every filtered channel. Its inputs are a plane and, unless they are `given`, the
/// Levels. From a plane of one channel, the output may be narrower.
struct Stretch {
  Levels given;
  bool is_chroma;
  float exponent;
  float range;  // of the output
  float base;   // its lowest value, and a half

  /// `measured` may be null.
  constexpr Ramp ramp(const Levels* measured) const {
    const Levels& levels = measured != nullptr ? *measured : given;
    return is_chroma ? levels.chroma : levels.light;
  }
  constexpr bool is_curved() const { return exponent != 1; }
  /// The result is the floor of this. `share` is the ramp's, clamped to 0 and 1.
  constexpr float straight(float share) const { return share * range + base; }
  constexpr float curved(float share) const { return straight(power(share, exponent)); }

  static Needs needs() { return {}; }
};

}  // namespace cufilters
