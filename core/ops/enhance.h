// SPDX-License-Identifier: LGPL-2.1-or-later
// The arithmetic of cuenhance.
//
// 1. edge = the sum of the filtered channels' Sobel magnitudes, by input and then in memory order.
// 2. Each pass: edge = centre + ((left + up) + (right + down)). Diagonal neighbours share the
//    pairs, and the divisions by five wait for edge_scale.
// 3. edge * edge_scale is stored as a 16-bit code, which halves the traffic of the edge map.
// 4. weight = clamp((decoded * inverse_peak - threshold) * ramp_slope + ramp_centre, 0, 1)
// 5. result = c + (4c - s) * (weight * gain_span + smooth_gain), rounded and clamped.
#pragma once

#include <cstdint>

#include "core/frame/integers.h"
#include "core/ops/needs.h"

namespace cufilters {

/// A code is bits 13 to 28 of a float: six of exponent and ten of mantissa. Codes sort as their
/// values do, and are precise to 0.05% on the faintest picture as on the strongest.
using EdgeCode = std::uint16_t;
constexpr int kEdgeCodeShift = 13;
constexpr std::uint32_t kEdgeCodeRounding = 1U << (kEdgeCodeShift - 1);
/// Moves every possible edge strength, 2^-39 to 2^19, into the exponents that a code can hold.
constexpr double kEdgeCodeUnit = 0x1p-84;

/// Steps 1 to 3, over the filtered channels of all its inputs. Its outputs are the codes, and a sum
/// of one value that it raises to the highest of them.
struct EdgeMap {
  static constexpr int kMaxPasses = 16;

  int passes;
  float edge_scale;

  /// Kernels use whole blocks of codes, past the picture's edges too.
  static constexpr PlaneFormat codes_for(const PlaneFormat& picture) {
    return {.width = round_up(picture.width, 64), .height = picture.height + 16, .depth = 16};
  }
  Needs needs() const { return {.reach = passes + 1}; }
};

/// Steps 4 and 5: sharpens where the edge map is strong, and smooths elsewhere. Its inputs are the
/// picture, EdgeMap's two outputs and, if it is to count, the last frame's peak. Its outputs are
/// the picture and this frame's peak.
struct EdgeBlend {
  float stability;
  float threshold;
  float ramp_slope;
  float ramp_centre;
  float smooth_gain;
  float gain_span;

  constexpr float steadied_peak(float previous, float own) const {
    return stability * previous + (1.0F - stability) * own;
  }
  static Needs needs() { return {.reach = 1}; }
};

constexpr float inverse_peak(float peak) {
  // Over flat frames the peak decays towards 0, where its inverse would overflow.
  constexpr float kNegligible = 1e-36F;
  return peak > kNegligible ? 1.0F / peak : 0.0F;
}

}  // namespace cufilters
