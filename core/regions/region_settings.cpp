// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/regions/region_settings.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace cufilters {
namespace {

// Without the allowance, a tenth of 30 pixels would round up to 4.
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

/// Where a stretch with its margins begins and ends, within `size`.
std::pair<int, int> grown(std::int64_t start, std::int64_t length, double share, int size) {
  const std::int64_t margin = rounded_up(share * static_cast<double>(length));
  const auto within = [&](std::int64_t place) {
    return static_cast<int>(std::clamp<std::int64_t>(place, 0, size));
  };
  return {within(start - margin), within(start + length + margin)};
}

}  // namespace

Area FixedArea::in_frame(int frame_width, int frame_height) const {
  const auto [left, columns] = in_pixels(x, width, frame_width);
  const auto [top, rows] = in_pixels(y, height, frame_height);
  return {left, top, columns, rows};
}

std::optional<Rectangle> visible_part(const Area& area, double margin, int frame_width,
                                      int frame_height) {
  const auto [left, right] = grown(area.x, area.width, margin, frame_width);
  const auto [top, bottom] = grown(area.y, area.height, margin, frame_height);
  if (left >= right || top >= bottom) return std::nullopt;
  return Rectangle{left, top, right, bottom};
}

void RegionList::begin_frame(const RegionSettings& settings, const Format& format) {
  width_ = format.width;
  height_ = format.planes[0].height;
  margin_ = settings.margin;
  inverted_ = settings.inverted;
  rectangles_.clear();
  rectangles_.reserve(kMostRectangles);
  too_many_ = false;
  if (!settings.fixed) return;
  for (const FixedArea& area : *settings.fixed) add(area.in_frame(width_, height_));
}

void RegionList::add(const Area& area) {
  const std::optional<Rectangle> part = visible_part(area, margin_, width_, height_);
  if (!part) return;

  if (rectangles_.empty()) bounds_ = *part;
  bounds_ = {std::min(bounds_.left, part->left), std::min(bounds_.top, part->top),
             std::max(bounds_.right, part->right), std::max(bounds_.bottom, part->bottom)};
  too_many_ = std::ssize(rectangles_) == kMostRectangles;
  if (!too_many_) rectangles_.push_back(*part);
}

// Past the limit more is filtered, never less, so that nothing meant to be hidden shows.
std::optional<Rectangles> RegionList::regions() const {
  if (inverted_ && (too_many_ || rectangles_.empty())) return std::nullopt;
  if (too_many_) return Rectangles{&bounds_, 1};
  return rectangles_;
}

}  // namespace cufilters
