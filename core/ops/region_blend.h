// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/ops/needs.h"
#include "core/ops/pass.h"

namespace cufilters {

/// Blends each output with the input of the same number, by a weight that is 1 for the samples to
/// filter and 0 for the others. The last input holds the rectangles.
struct RegionBlend {
  /// One bit for each of as many luma pixels, from a multiple of that number on.
  using Run = std::uint32_t;
  static constexpr int kRunPixels = 32;

  struct LumaRows {
    int first;
    int second;  // may be the same
  };

  int width;  // in luma pixels
  int height;
  bool inverted;  // filter what lies outside the rectangles

  Needs needs() const { return {.in_place = true, .masks = !inverted}; }

  static Rectangles rectangles_of(const Pass& pass) {
    return pass.inputs.back().entries<Rectangle>();
  }

  constexpr LumaRows rows_under(int y, const PlaneFormat& plane) const {
    if (!plane.halved_y) return {y, y};
    return {2 * y, std::min(2 * y + 1, height - 1)};
  }

  /// The pixels from `begin` up to `end` in the run that starts at `x`.
  static constexpr Run pixels_in_run(int x, int begin, int end) {
    const auto before = [x](int place) {
      return static_cast<Run>((std::uint64_t{1} << std::clamp(place - x, 0, +kRunPixels)) - 1);
    };
    return before(end) & ~before(begin);
  }

  /// From the rectangles' pixels in both luma rows to the columns with a pixel to filter.
  constexpr Run to_filter(int x, Run in_first, Run in_second) const {
    return (inverted ? ~(in_first & in_second) : in_first | in_second) & pixels_in_run(x, 0, width);
  }

  static constexpr int run_bytes(const PlaneFormat& plane) {
    return kRunPixels * plane.pixel_bytes() / (plane.halved_x ? 2 : 1);
  }

  /// The pixels that a byte of a run belongs to. It is filtered if any of them is.
  static constexpr Run pixels_of_byte(int byte, const PlaneFormat& plane) {
    const int pixel = byte / plane.pixel_bytes();
    if (!plane.halved_x) return Run{1} << pixel;
    const int channel = byte % plane.pixel_bytes() / plane.sample_bytes();
    const bool is_luma = plane.components[channel] == Component::luma;
    return (is_luma ? Run{1} << channel / 2 : Run{3}) << 2 * pixel;
  }
};

}  // namespace cufilters
