// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/regions/placement_watch.h"

#include <algorithm>
#include <array>
#include <utility>

namespace cufilters {
namespace {

constexpr const char* kHint = "; percentages, as in 70%,0,30%,12.5%, follow the frame's size";

std::string size_text(int width, int height) {
  return std::to_string(width) + "x" + std::to_string(height);
}

std::array<Length, 4> lengths_of(const FixedArea& area) {
  return {area.x, area.y, area.width, area.height};
}

bool has_pixels(const FixedArea& area) {
  return std::ranges::any_of(
      lengths_of(area), [](Length length) { return !length.is_percentage && length.value != 0; });
}

/// As 0,0,1,1 is, which is meant as the whole frame.
bool may_be_shares(const FixedArea& area) {
  return std::ranges::all_of(lengths_of(area), [](Length length) {
    return !length.is_percentage && length.value >= 0 && length.value <= 1;
  });
}

}  // namespace

std::optional<std::string> PlacementWatch::new_fault(const RegionSettings& settings, int width,
                                                     int height) {
  const int old_width = std::exchange(width_, width);
  const int old_height = std::exchange(height_, height);
  if (!settings.fixed) {
    areas_.clear();
    return std::nullopt;
  }

  const bool resized = old_width != width || old_height != height;
  if (areas_ != *settings.fixed) {
    areas_ = *settings.fixed;
  } else if (!resized) {
    return std::nullopt;
  } else if (std::ranges::any_of(areas_, has_pixels)) {
    if (std::exchange(told_of_size_, true)) return std::nullopt;
    return "regions: the frame has changed from " + size_text(old_width, old_height) + " to " +
           size_text(width, height) + ", and rectangles in pixels stay where they were" + kHint;
  }

  if (told_of_place_) return std::nullopt;
  std::optional<std::string> fault = first_misplaced(settings.margin);
  told_of_place_ = fault.has_value();
  return fault;
}

std::optional<std::string> PlacementWatch::first_misplaced(double margin) const {
  for (const FixedArea& area : areas_) {
    const Area placed = area.in_frame(width_, height_);
    const auto fault = [&](const char* what) {
      return "regions: the rectangle " + std::to_string(placed.x) + "," + std::to_string(placed.y) +
             "," + std::to_string(placed.width) + "," + std::to_string(placed.height) + what +
             size_text(width_, height_) + " frame" + kHint;
    };
    if (!visible_part(with_margins(placed, margin), width_, height_))
      return fault(" covers none of the ");
    if (may_be_shares(area) && width_ * height_ > 1) return fault(" is one pixel of the ");
  }
  return std::nullopt;
}

}  // namespace cufilters
