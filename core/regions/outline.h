// SPDX-License-Identifier: LGPL-2.1-or-later
// A frame's regions with their shapes, as ops take them.
#pragma once

#include <cstdint>
#include <span>

#include "core/regions/regions.h"

namespace cufilters {

enum class Shape { rectangle, ellipse, mask };

/// Where the samples of a mask lie in Regions::coverage, and over the frame.
struct MaskPlace {
  int offset = 0;
  int width = 0;
  int height = 0;
  float left = 0;  // in luma pixels
  float top = 0;
  float per_column = 0;  // samples for each luma pixel
  float per_line = 0;
};

struct Outline {
  /// The pixels of the picture that may have a weight. All else is in the frame's pixels.
  Rectangle reach;
  /// With its margins. It may hang off the frame.
  Rectangle box;
  Shape shape = Shape::rectangle;
  float feather = 0;  // the fade's width
  /// An ellipse is drawn out along this line, from one corner of the box to the opposite one.
  int sweep_x = 0;
  int sweep_y = 0;
  MaskPlace mask{};
  /// The frame's lines that the picture has.
  std::int16_t first_line = 0;
  std::int16_t line_step = 1;

  /// The picture's first row on or below a line of the frame, which is not negative.
  constexpr int row_from(int line) const { return (line + line_step - 1 - first_line) / line_step; }
};

// It has no padding, so equal outlines have equal bytes.
static_assert(sizeof(Outline) == 80);

using Outlines = std::span<const Outline>;

struct Regions {
  Outlines outlines{};                       // at most kMostRectangles
  std::span<const std::uint8_t> coverage{};  // of all masks; 255 is inside
};

/// What a plan must know of the regions that will come with its frames.
struct RegionUse {
  bool outlined = false;  // outlines come, though maybe none with a given frame
  bool shaped = false;    // those need not be plain rectangles
  bool by_alpha = false;  // the frame's alpha is a region
  bool inverted = false;  // only if it confines()

  bool confines() const { return outlined || by_alpha; }
  bool is_soft() const { return shaped || by_alpha; }
  /// Whether nothing outside the outlines changes.
  bool keeps_to_outlines() const { return outlined && !by_alpha && !inverted; }
  bool operator==(const RegionUse&) const = default;
};

}  // namespace cufilters
