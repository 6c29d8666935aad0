// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "core/frame/integers.h"
#include "core/ops/soft_regions.h"

namespace cufilters {

/// Copies its inputs, which are the picture's planes, and draws over the reach of each outline in
/// its last input. A later outline covers an earlier one. What it draws comes from the rounded
/// means of a box's cells, mixed by between_cells() across and then down.
struct Redact {
  enum class Style { blur, pixelate, fill };
  static constexpr int kMostComponents = 3;
  static constexpr int kMostCells = 64;

  /// One component: in its plane's rows, the samples first + x * step.
  struct Samples {
    int plane = 0;
    int first = 0;
    int step = 1;
    PlaneFormat format;  // of the component alone
    int fill = 0;
  };

  Style style;
  int cells;  // along a box's longer side, at most
  int component_count = 0;
  std::array<Samples, kMostComponents> components{};

  static Needs needs() { return {.reach = kWholeFrame}; }

  /// A box's means are rows of cells, each with one component's after the other's.
  constexpr int means_in_row() const { return component_count * cells; }
  constexpr int means_of(int outline, int component) const {
    return outline * cells * means_in_row() + component * cells;
  }
  /// With some to spare, so that nothing is allocated as boxes come and go, and for reads past the
  /// last mean that have no weight.
  std::size_t room_for_means(int outlines) const {
    return std::bit_ceil<std::size_t>(std::max(means_of(outlines + 1, 0) + 16, 1 << 17));
  }
};

constexpr int kCellBits = 8;
constexpr int kCellParts = 1 << kCellBits;

constexpr int between_cells(int first, int second, int parts) {
  return ((kCellParts - parts) * first + parts * second + kCellParts / 2) >> kCellBits;
}

/// One component's samples along one side of a box, and the cells that they fall into.
struct CellAxis {
  int start;  // of the box, less the place of sample 0; in pixels of the frame
  int length;
  int cells;
  int pitch;        // pixels from one sample to the next
  int span;         // pixels from a sample's first to its last, both included
  int drawn_begin;  // samples with a pixel in the outline's reach
  int drawn_end;
  int begin;  // samples that count towards the means
  int end;
  int first_cell = 0;  // that has any of those
  int last_cell = 0;

  /// Doubles give the same quotients, and a CPU can divide vectors of those.
  template <typename Number = int>
  constexpr int cell_of(int sample) const {
    const Number scaled = std::max(sample * pitch - start, 0) * cells;
    return std::min(static_cast<int>(scaled / length), cells - 1);
  }
  /// For a cell from first_cell to one past last_cell.
  constexpr int first_sample_of(int cell) const {
    if (cell == first_cell) return begin;
    return cell > last_cell ? end : ceil_div(ceil_div(cell * length, cells) + start, pitch);
  }
  /// Among the cells' centres, in kCellParts.
  template <typename Number = int>
  constexpr int place_of(int sample, Redact::Style style) const {
    const int twice_centre = std::max(2 * (sample * pitch - start) + span, 0);
    const int in_parts = twice_centre * cells * (kCellParts / 2);
    const Number scaled = in_parts;
    const int place = style == Redact::Style::blur
                          ? static_cast<int>(scaled / length) - kCellParts / 2
                          : cell_of<Number>(sample) * kCellParts;
    return std::max(first_cell * kCellParts, std::min(place, last_cell * kCellParts));
  }
  constexpr int cell_after(int cell) const { return std::min(cell + 1, last_cell); }
};

/// The samples of a component with a pixel in a part of the picture. They may be none.
constexpr Rectangle samples_under(const Rectangle& pixels, const PlaneFormat& component) {
  const int x = component.halved_x ? 1 : 0;
  const int y = component.halved_y ? 1 : 0;
  return {pixels.left >> x, pixels.top >> y, (pixels.right + x) >> x,
          std::min((pixels.bottom + y) >> y, component.height)};
}

struct CellGrid {
  static constexpr int kLeastSide = 4;

  CellGrid() = default;
  constexpr CellGrid(const Outline& outline, int most_cells, const PlaneFormat& component) {
    const Rectangle& box = outline.box;
    const Rectangle& reach = outline.reach;
    const Rectangle drawn = samples_under(reach, component);
    const Rectangle seen{std::max(box.left, reach.left),
                         std::max(outline.row_from(std::max(box.top, 0)), reach.top),
                         std::min(box.right, reach.right),
                         std::min(outline.row_from(std::max(box.bottom, 0)), reach.bottom)};
    Rectangle counted = samples_under(seen, component);
    // Only the fade around the box lies in the picture.
    if (seen.left >= seen.right || seen.top >= seen.bottom || counted.top >= counted.bottom)
      counted = drawn;

    const int width = box.right - box.left;
    const int height = box.bottom - box.top;
    const int longer = std::max(width, height);
    const int along = std::max(1, std::min(most_cells, longer / kLeastSide));
    const auto cells_in = [&](int side) {
      return std::max(1, std::min((2 * along * side + longer) / (2 * longer), side / kLeastSide));
    };
    const int columns = component.halved_x ? 2 : 1;
    const int rows = component.halved_y ? 2 : 1;
    x = {box.left,   width,       cells_in(width), columns,      columns,
         drawn.left, drawn.right, counted.left,    counted.right};
    y = {box.top - outline.first_line,
         height,
         cells_in(height),
         rows * outline.line_step,
         (rows - 1) * outline.line_step + 1,
         drawn.top,
         drawn.bottom,
         counted.top,
         counted.bottom};
    x.first_cell = x.cell_of(x.begin);
    x.last_cell = x.cell_of(x.end - 1);
    y.first_cell = y.cell_of(y.begin);
    y.last_cell = y.cell_of(y.end - 1);
  }

  /// A field may lack the chroma under its last line.
  constexpr bool is_empty() const { return y.drawn_begin >= y.drawn_end; }

  CellAxis x{};
  CellAxis y{};
};

}  // namespace cufilters
