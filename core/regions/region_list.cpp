// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/regions/region_list.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <tuple>

namespace cufilters {
namespace {

/// Cut to what a box as large as the largest frame spans with the widest margins. So sums over it
/// fit in 32 bits.
Rectangle box_of(const Area& area) {
  const auto within = [](std::int64_t place) {
    return static_cast<int>(std::clamp<std::int64_t>(place, -4 * kMaxFrameSide, 5 * kMaxFrameSide));
  };
  return {within(area.x), within(area.y), within(area.x + area.width),
          within(area.y + area.height)};
}

Area grown(const Area& area, double pixels) {
  const auto by = static_cast<std::int64_t>(std::ceil(pixels));
  return {area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by};
}

double shorter_side(const Area& area) {
  return static_cast<double>(std::min(area.width, area.height));
}

}  // namespace

void RegionList::begin_frame(const RegionSettings& settings, const Format& format) {
  width_ = format.width;
  height_ = format.planes[0].height;
  margin_ = settings.margin;
  feather_ = settings.feather;
  shape_ = settings.shape;
  inverted_ = settings.inverted;
  outlines_.clear();
  outlines_.reserve(kMostRectangles);
  coverage_.clear();
  too_many_ = false;
  if (!settings.fixed) return;
  for (const FixedArea& area : *settings.fixed) add(area.in_frame(width_, height_));
}

bool RegionList::add(const Area& area, Sweep sweep) {
  return add_box(area, sweep, shape_);
}

bool RegionList::add_bounds(const Area& area) {
  too_many_ |= inverted_;
  return add_box(area, {}, Shape::rectangle);
}

bool RegionList::add(const Mask& mask) {
  const Area extent = mask.extent();
  if (extent.is_empty()) return false;
  const double margin = margin_ * shorter_side(extent);
  const double feather = feather_ * (shorter_side(extent) + 2 * margin);
  const std::optional<Covered> covered = cover(mask, {margin, feather, width_, height_}, coverage_);
  // Past the limit on masks, too, more is filtered.
  if (!covered) return !inverted_ && add_box(extent, {}, Shape::rectangle);

  const std::optional<Rectangle> reach = visible_part(covered->reach, width_, height_);
  if (!reach) return false;
  append({.reach = *reach,
          .box = box_of(grown(extent, margin)),
          .shape = Shape::mask,
          .mask = covered->place});
  return true;
}

bool RegionList::add_box(const Area& area, Sweep sweep, Shape shape) {
  if (area.is_empty()) return false;
  const Area first = with_margins(area, margin_);
  const Area swept =
      bounding(first, {first.x + sweep.x, first.y + sweep.y, first.width, first.height});
  const double feather = feather_ * shorter_side(first);
  const std::optional<Rectangle> reach = visible_part(grown(swept, feather), width_, height_);
  if (!reach) return false;

  Outline outline{.reach = *reach, .box = box_of(swept), .feather = static_cast<float>(feather)};
  const Rectangle& box = outline.box;
  if (box.right - box.left == swept.width && box.bottom - box.top == swept.height) {
    outline.shape = shape;
    outline.sweep_x = static_cast<int>(sweep.x);
    outline.sweep_y = static_cast<int>(sweep.y);
  } else {
    outline.box = *reach;
  }
  append(outline);
  return true;
}

void RegionList::append(const Outline& outline) {
  const Rectangle& part = outline.reach;
  if (outlines_.empty()) bounds_ = part;
  bounds_ = {std::min(bounds_.left, part.left), std::min(bounds_.top, part.top),
             std::max(bounds_.right, part.right), std::max(bounds_.bottom, part.bottom)};
  too_many_ |= std::ssize(outlines_) == kMostRectangles;
  if (!too_many_) outlines_.push_back(outline);
}

Regions RegionList::finish() {
  // Past the limit more is filtered, never less, so that nothing meant to be hidden shows.
  if (too_many_) {
    outlines_.assign(inverted_ ? 0 : 1, {.reach = bounds_, .box = bounds_});
    coverage_.clear();
  }
  std::ranges::sort(outlines_, {}, [](const Outline& outline) {
    const auto [left, top, right, bottom] = outline.box;
    return std::tuple(std::max(right - left, bottom - top), top, left, bottom, right);
  });
  return {outlines_, coverage_};
}

}  // namespace cufilters
