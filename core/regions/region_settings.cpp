// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/regions/region_settings.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace cufilters {
namespace {

// Without the allowance, 0.07 of 100 pixels would round up to 8.
constexpr double kAllowance = 1e-9;

std::int64_t rounded_up(double pixels) {
  return static_cast<std::int64_t>(std::ceil(pixels - kAllowance));
}

/// The start and the length of the whole pixels that a stretch touches.
std::pair<std::int64_t, std::int64_t> in_pixels(Length start, Length length, int side) {
  const auto pixels = [side](Length typed) {
    return typed.is_percentage ? typed.value * side / 100 : typed.value;
  };
  const std::int64_t first = -rounded_up(-pixels(start));
  return {first, length.value > 0 ? rounded_up(pixels(start) + pixels(length)) - first : 0};
}

}  // namespace

Area FixedArea::in_frame(int frame_width, int frame_height) const {
  const auto [left, columns] = in_pixels(x, width, frame_width);
  const auto [top, rows] = in_pixels(y, height, frame_height);
  return {left, top, columns, rows};
}

RegionUse RegionSettings::use() const {
  RegionUse use{.outlined = fixed || takes_detections(), .by_alpha = mask == MaskSource::alpha};
  use.shaped = use.outlined &&
               (shape != Shape::rectangle || feather > 0 || mask == MaskSource::segmentation);
  use.inverted = inverted && use.confines();
  return use;
}

Area bounding(const Area& one, const Area& other) {
  const std::int64_t x = std::min(one.x, other.x);
  const std::int64_t y = std::min(one.y, other.y);
  return {x, y, std::max(one.x + one.width, other.x + other.width) - x,
          std::max(one.y + one.height, other.y + other.height) - y};
}

Area with_margins(const Area& area, double margin) {
  const std::int64_t x = rounded_up(margin * static_cast<double>(area.width));
  const std::int64_t y = rounded_up(margin * static_cast<double>(area.height));
  return {area.x - x, area.y - y, area.width + 2 * x, area.height + 2 * y};
}

std::optional<Rectangle> visible_part(const Area& area, int frame_width, int frame_height) {
  const auto within = [](std::int64_t place, int size) {
    return static_cast<int>(std::clamp<std::int64_t>(place, 0, size));
  };
  const Rectangle part{within(area.x, frame_width), within(area.y, frame_height),
                       within(area.x + area.width, frame_width),
                       within(area.y + area.height, frame_height)};
  if (part.left >= part.right || part.top >= part.bottom) return std::nullopt;
  return part;
}

}  // namespace cufilters
