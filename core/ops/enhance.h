// SPDX-License-Identifier: LGPL-2.1-or-later
// The arithmetic of the Enhance op.
//
// 1. edge = the sum of the filtered channels' Sobel magnitudes, by input and then in memory order.
// 2. Each pass: edge = centre + ((left + up) + (right + down)). Diagonal neighbours share the
//    pairs, and the divisions by five wait for edge_scale.
// 3. edge * edge_scale is stored as a 16-bit code, which halves the traffic of the edge map.
// 4. weight = clamp((decoded * inverse_peak - threshold) * ramp_slope + ramp_centre, 0, 1)
// 5. result = c + (4c - s) * (weight * gain_span + smooth_gain), rounded and clamped.
#pragma once

#include <cstdint>

#include "core/ops.h"

namespace cufilters {

/// A code is bits 13 to 28 of a float: six of exponent and ten of mantissa. Codes sort as their
/// values do, and are precise to 0.05% on the faintest picture as on the strongest.
using EdgeCode = std::uint16_t;
constexpr int kEdgeCodeShift = 13;
constexpr std::uint32_t kEdgeCodeRounding = 1U << (kEdgeCodeShift - 1);
/// Moves every possible edge strength, 2^-39 to 2^19, into the exponents that a code can hold.
constexpr double kEdgeCodeUnit = 0x1p-84;

constexpr float steadied_peak(const Enhance& op, float previous, float current) {
  return op.stability * previous + (1.0F - op.stability) * current;
}

constexpr float inverse_peak(float peak) {
  // Over flat frames the peak decays towards 0, where its inverse would overflow.
  constexpr float kNegligible = 1e-36F;
  return peak > kNegligible ? 1.0F / peak : 0.0F;
}

}  // namespace cufilters
