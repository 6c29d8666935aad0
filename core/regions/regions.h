// SPDX-License-Identifier: LGPL-2.1-or-later
// The parts of a frame that a filter is confined to, and which samples of a plane they take in.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/frame/format.h"
#include "core/frame/frame.h"

namespace cufilters {

/// Not empty, and within the frame. `right` and `bottom` lie just outside it.
struct alignas(16) Rectangle {
  int left;
  int top;
  int right;
  int bottom;

  constexpr bool meets(int from_x, int from_y, int to_x, int to_y) const {
    return left < to_x && right > from_x && top < to_y && bottom > from_y;
  }
  bool operator==(const Rectangle&) const = default;
};

constexpr int kMostRectangles = 1024;

/// In luma pixels and frame lines. They may overlap.
struct Regions {
  std::span<const Rectangle> rectangles;
  bool inverted = false;  // filter what lies outside them
};

/// The part of a picture whose results will be kept. Making the rest is allowed, but wasted.
struct Roi {
  std::span<const Rectangle> rectangles;  // of the frame; none stands for the whole picture
  int shift_x = 0;                        // from the frame's pixels to the picture's
  int shift_y = 0;

  constexpr bool is_all() const { return rectangles.empty(); }

  /// It grows to whole chroma samples of either field, which a colour map makes from luma.
  constexpr Rectangle in_picture(Rectangle part) const {
    return {(part.left & -2) >> shift_x, (part.top & -4) >> shift_y,
            ((part.right + 1) & -2) >> shift_x, ((part.bottom + 3) & -4) >> shift_y};
  }
};

/// Copies the samples that are not to be filtered from each of the pass's inputs to its target,
/// over the frame's rows rather than a field's. The pass's `wanted` holds the rectangles.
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
  bool interlaced;
  bool inverted;
  TargetFrame targets{};  // one for each input

  constexpr LumaRows rows_under(int y, const PlaneFormat& plane) const {
    if (!plane.halved_y) return {y, y};
    const int first = interlaced ? y / 2 * 4 + y % 2 : 2 * y;
    const int second = first + (interlaced ? 2 : 1);
    return {first, second < height ? second : first};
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
