// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/frame/integers.h"
#include "core/ops/pass.h"
#include "core/ops/separable.h"

namespace cufilters {

/// A wide blur at a cost that does not grow with its width. The picture, with its border, shrinks
/// to a grid of 16-bit values, columns first; `blur` runs on that; and the grid is enlarged again,
/// rows first. Each step rounds to the nearest.
struct CoarseBlur {
  int shift_x;  // the grid's points are 1 << shift pixels apart
  int shift_y;
  Separable blur;

  static Needs needs() { return {.reach = kWholeFrame}; }
};

constexpr int kCoarseDepth = 16;

/// Rounds to the nearest.
constexpr std::uint32_t shifted_down(std::uint32_t value, int bits) {
  return (value + (1U << bits >> 1)) >> bits;
}

/// A row or column of grid points. It reaches past the picture as far as the blur will.
struct CoarseAxis {
  constexpr CoarseAxis(int pixels, int shift, int radius)
      : shift(shift), margin(radius + 1), points(nearest_point(pixels - 1) + 1 + margin) {}

  constexpr int spacing() const { return 1 << shift; }
  constexpr int pixel_at(int point) const { return (point - margin) * spacing(); }
  constexpr int nearest_point(int pixel) const {
    return ((pixel + spacing() / 2) >> shift) + margin;
  }

  /// A point is the mean of the pixels around it, under this tent of weights. They are 0 from
  /// spacing() on, and sum to 1 << tent_bits().
  constexpr std::uint32_t tent(int distance) const {
    return spacing() - (distance < 0 ? -distance : distance);
  }
  constexpr int tent_bits() const { return 2 * shift; }

  /// A pixel is the mean of the three points around it, under a quadratic B-spline, which leaves no
  /// creases for a later gradient to show. The weights sum to 1 << spline_bits().
  constexpr std::array<std::uint32_t, 3> spline(int pixel) const {
    if (shift == 0) return {0, 2, 0};
    const std::uint32_t phase = (pixel + spacing() / 2) & (spacing() - 1);
    const std::uint32_t before = (spacing() - phase) * (spacing() - phase);
    const std::uint32_t after = phase * phase;
    return {before, (1U << spline_bits()) - before - after, after};
  }
  constexpr int spline_bits() const { return 2 * shift + 1; }

  int shift;
  int margin;
  int points;
};

/// The grids of a picture's channels, one below the other in a plane of one channel.
struct CoarseGrid {
  CoarseGrid(const CoarseBlur& op, const PlaneFormat& picture)
      : x(picture.width, op.shift_x, op.blur.kernel.window().radius_x),
        y(picture.height, op.shift_y, op.blur.kernel.window().radius_y),
        gain_bits(kCoarseDepth - picture.depth),
        format{.width = x.points, .height = y.points * picture.channels, .depth = kCoarseDepth},
        stride(round_up(format.row_bytes(), kRowAlignment)) {}

  std::size_t bytes() const { return static_cast<std::size_t>(stride) * format.height; }

  /// Both places hold bytes().
  Pass blurring(const std::uint8_t* source, std::uint8_t* target) const {
    return {
        .format = format, .source = {source, stride}, .target = {target, stride}, .channels = 1};
  }

  /// From a tent's sum of the picture's values to a value of the grid.
  constexpr std::uint32_t column_mean(std::uint32_t sum) const {
    return shifted_down(sum << gain_bits, y.tent_bits());
  }

  /// From a spline's sum down a column to a value of the picture.
  constexpr std::uint32_t pixel_mean(std::uint32_t sum) const {
    return shifted_down(sum, y.spline_bits() + gain_bits);
  }

  static constexpr int kRowAlignment = 64;

  CoarseAxis x;
  CoarseAxis y;
  int gain_bits;
  PlaneFormat format;
  int stride;
};

}  // namespace cufilters
