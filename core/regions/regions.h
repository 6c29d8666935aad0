// SPDX-License-Identifier: LGPL-2.1-or-later
// The parts of a frame that a filter is confined to.
#pragma once

#include <span>

namespace cufilters {

/// `right` and `bottom` lie just outside it.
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

/// In luma pixels, within the frame and not empty. They may overlap.
using Rectangles = std::span<const Rectangle>;

/// The region of interest: the part of a plane whose results will be used. Making the rest is
/// allowed, but wasted.
struct Roi {
  Rectangles rectangles;  // none stands for the whole plane
  int margin = 0;         // that later steps read around them
  int shift_x = 0;        // from luma pixels to the plane's
  int shift_y = 0;

  constexpr bool is_all() const { return rectangles.empty(); }

  /// It grows to whole chroma samples, which a colour map makes from luma, and may leave the plane.
  constexpr Rectangle in_plane(Rectangle part) const {
    return {((part.left - margin) & -2) >> shift_x, ((part.top - margin) & -2) >> shift_y,
            ((part.right + margin + 1) & -2) >> shift_x,
            ((part.bottom + margin + 1) & -2) >> shift_y};
  }
};

}  // namespace cufilters
