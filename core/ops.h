// SPDX-License-Identifier: LGPL-2.1-or-later
// What a back end can do to one plane. Where an op's comment spells out arithmetic, every back
// end follows it to the letter: that is what makes their bytes the same. Floats are IEEE single
// precision, with no fused multiply-add wherever fusing could change a bit.
#pragma once

#include <array>
#include <cstdint>
#include <variant>
#include <vector>

#include "core/format.h"

namespace cufilters {

struct Copy {};

struct Fill {
  int value;
};

/// How far a window reaches from its centre, in the plane's own pixels.
struct Window {
  int radius_x;
  int radius_y;

  constexpr int width() const { return 2 * radius_x + 1; }
  constexpr int height() const { return 2 * radius_y + 1; }
  constexpr int area() const { return width() * height(); }
  constexpr bool is_3x3() const { return radius_x == 1 && radius_y == 1; }
};

/// The sample at `index` of the sorted window.
struct Rank {
  Window window;
  int index;

  constexpr bool is_3x3_median() const { return window.is_3x3() && index == 4; }
};

/// The rounded mean of the window.
struct Box {
  /// (sum + 4) * kNinth >> 16 is the rounded mean of any nine 8-bit samples.
  static constexpr unsigned kNinth = 7282;

  Window window;
};

/// The taps of a symmetric separable kernel, from the centre outwards.
template <typename Tap>
struct SymmetricTaps {
  std::vector<Tap> x;
  std::vector<Tap> y;

  Window window() const { return {static_cast<int>(x.size()) - 1, static_cast<int>(y.size()) - 1}; }
};

/// A blur of 8-bit samples in integers, so in any order of summation. Rows come first, rounded to
/// kFractionBits; then columns, rounded to a sample. Each axis' taps sum to 1 << kTapBits.
struct FixedBlur {
  static constexpr int kMaxRadius = 32;
  static constexpr int kTapBits = 15;
  static constexpr int kFractionBits = 7;
  static constexpr int kRowShift = kTapBits - kFractionBits;
  static constexpr int kColumnShift = kTapBits + kFractionBits;

  SymmetricTaps<std::uint16_t> taps;
};

/// A blur in floats. Columns come first, then rows. Each sum starts at 0, adds
/// tap * (before + after) from the outermost pair inwards, and adds tap * centre last.
struct FloatBlur {
  SymmetricTaps<float> taps;
};

/// Gradient strength, drawn in every filtered channel:
///   v = sqrt((gx * keep_x)² + (gy * keep_y)²) * scale
///   level = black + floor(min(v + 0.5, range)), or black + (v >= cutoff ? range : 0) if binary
struct Sobel {
  static constexpr int kLumaBits = 15;

  std::array<int, kMaxChannels> luma_weights;  // unused in a plane of one channel
  float keep_x;                                // 0 or 1
  float keep_y;
  float scale;
  bool binary;
  float cutoff;
  int black;
  int range;
};

/// Sharpens where the edge map is strong and smooths elsewhere. core/enhance.h has the arithmetic.
struct Enhance {
  static constexpr int kMaxPasses = 16;

  int passes;
  float edge_scale;
  float stability;
  float threshold;
  float ramp_slope;
  float ramp_centre;
  float smooth_gain;
  float gain_span;
};

using Op = std::variant<Copy, Fill, Rank, Box, FixedBlur, FloatBlur, Sobel, Enhance>;

}  // namespace cufilters
