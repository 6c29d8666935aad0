// SPDX-License-Identifier: LGPL-2.1-or-later
// What a back end can do to one plane. Where an op's comment spells out arithmetic, every back
// end follows it to the letter: that is what makes their bytes the same. Floats are IEEE single
// precision, and a multiply-add is fused only where it says so, or where that changes no bit.
#pragma once

#include <array>
#include <cstdint>
#include <variant>
#include <vector>

#include "core/frame/format.h"
#include "core/ops/compose.h"
#include "core/regions/regions.h"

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
  static constexpr int kMaxRadius = 127;

  Window window;
  int index;

  constexpr bool is_square_median(int radius) const {
    return window.radius_x == radius && window.radius_y == radius && index == window.area() / 2;
  }
};

/// The rounded mean of the window.
struct Box {
  /// (sum + 4) * kNinth >> 16 is the rounded mean of any nine 8-bit samples.
  static constexpr unsigned kNinth = 7282;

  Window window;
};

/// The taps of a symmetric separable kernel, from the centre outwards.
struct SymmetricTaps {
  std::vector<std::uint16_t> x;
  std::vector<std::uint16_t> y;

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

  SymmetricTaps taps;
};

/// Weights of any sign and symmetry, the first of which meets the leftmost or topmost sample.
///
/// The ops that use them work in floats on centred samples, value - mid_value(), which halves their
/// rounding errors. A weighted sum starts at 0 and takes sum = fma(weight, value, sum), fused, from
/// the first weight to the last. A separable kernel sums columns first, then rows.
using Weights = std::vector<float>;

struct SeparableKernel {
  static constexpr int kMaxRadius = 127;

  Weights x;
  Weights y;

  Window window() const { return {static_cast<int>(x.size()) / 2, static_cast<int>(y.size()) / 2}; }
};

/// For each channel: result = floor(clamp(sum + offset, 0, max_value())).
using Offsets = std::array<float, kMaxChannels>;

struct Separable {
  SeparableKernel kernel;
  Offsets offsets;
};

/// A wide blur at a cost that does not grow with its width. The picture, with its border, shrinks
/// to a grid of 16-bit values, columns first; `blur` runs on that; and the grid is enlarged again,
/// rows first. Each step rounds to the nearest. core/ops/coarse_blur.h has the weights.
struct CoarseBlur {
  int shift_x;  // the grid's points are 1 << shift pixels apart
  int shift_y;
  Separable blur;
};

/// Each row of the window has a weighted sum of its own. These are added from the top down.
struct Convolve {
  static constexpr int kMaxRadius = 15;

  Window window;
  Weights weights;  // row by row
  Offsets offsets;
};

/// An unsharp mask. With c the centred sample and d = c - sum:
///   result = floor(clamp((|d| < cutoff ? c : fma(amount, d, c)) + (mid_value() + 0.5), 0, max))
struct Sharpen {
  SeparableKernel blur;
  float amount;
  float cutoff;
};

/// How a detector shows a strength that is not negative. With v = strength * scale:
///   level = black + floor(min(v + 0.5, range)), or black + (v >= cutoff ? range : 0) if binary
struct Drawing {
  float scale;
  bool binary;
  float cutoff;
  int black;
  int range;
};

/// A Laplacian of Gaussian, on a plane of one channel. Its response r is the sum of the separable
/// kernels {x = curve, y = bell} and {x = bell, y = curve}. It draws |r|, or if signed
///   level = black + floor(clamp(r * scale + zero_level, 0, range))
struct Laplacian {
  Weights bell;
  Weights curve;
  Drawing drawing;
  bool is_signed;
  float zero_level;

  Window window() const {
    const int radius = static_cast<int>(bell.size()) / 2;
    return {radius, radius};
  }
};

/// The luma of a pixel is (the sum of weight * sample + half) >> kLumaBits. A plane of one channel
/// is its own luma; the only other planes that the next three ops see are 8-bit RGB.
using LumaWeights = std::array<int, kMaxChannels>;
constexpr int kLumaBits = 15;

/// The luma of an 8-bit RGB pixel, in every filtered channel.
struct Gray {
  LumaWeights luma_weights;
};

/// Draws sqrt((gx * keep_x)² + (gy * keep_y)²) in every filtered channel.
struct Sobel {
  LumaWeights luma_weights;
  float keep_x;  // 0 or 1
  float keep_y;
  Drawing drawing;

  constexpr bool is_plain_magnitude() const {
    return keep_x == 1 && keep_y == 1 && drawing.scale == 1 && !drawing.binary;
  }
};

enum class Direction { horizontal, vertical, rising, falling, all, mean };

/// Draws the strongest line in every filtered channel. With t the sum of the 3x3 window, a line
/// through its centre c answers n = 3 * (its three samples) - t, and `mean` answers 9c - t. The
/// strength is the largest of 0, each n if `bright` and each -n if `dark`: an exact integer.
struct Lines {
  LumaWeights luma_weights;
  Direction direction;
  bool bright;
  bool dark;
  Drawing drawing;
};

/// Sharpens where the edge map is strong and smooths elsewhere. core/ops/enhance.h has the
/// arithmetic.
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
  /// The edge map is made from the filtered channels of all the pass's inputs, in order, and the
  /// first input is blended. If this is set, the last pass's map and peak serve again.
  bool reuses_edges;
};

using Op = std::variant<Copy, Fill, Compose, Rank, Box, FixedBlur, Separable, CoarseBlur, Convolve,
                        Sharpen, Laplacian, Gray, Sobel, Lines, Enhance, RegionBlend>;

}  // namespace cufilters
