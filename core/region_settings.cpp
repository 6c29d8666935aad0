// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/region_settings.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace cufilters {
namespace {

/// Where a stretch with its margins begins and ends, within `size`.
std::pair<int, int> grown(std::int64_t start, std::int64_t length, double share, int size) {
  // Without the allowance, a tenth of 30 pixels would round up to 4.
  const auto margin =
      static_cast<std::int64_t>(std::ceil(share * static_cast<double>(length) - 1e-9));
  const auto within = [&](std::int64_t place) {
    return static_cast<int>(std::clamp<std::int64_t>(place, 0, size));
  };
  return {within(start - margin), within(start + length + margin)};
}

}  // namespace

bool RegionSettings::takes_label(std::string_view label) const {
  return labels && std::ranges::any_of(*labels, [&](const std::string& taken) {
           return taken == label || taken == "*";
         });
}

void RegionList::begin_frame(const RegionSettings& settings, const Format& format) {
  width_ = format.width;
  height_ = format.planes[0].height;
  margin_ = settings.margin;
  inverted_ = settings.inverted;
  rectangles_.clear();
  rectangles_.reserve(Regions::kMostRectangles);
  too_many_ = false;
  if (!settings.fixed) return;
  for (const Area& area : *settings.fixed) add(area);
}

void RegionList::add(const Area& area) {
  const auto [left, right] = grown(area.x, area.width, margin_, width_);
  const auto [top, bottom] = grown(area.y, area.height, margin_, height_);
  if (left >= right || top >= bottom) return;

  if (rectangles_.empty()) bounds_ = {left, top, right, bottom};
  bounds_ = {std::min(bounds_.left, left), std::min(bounds_.top, top),
             std::max(bounds_.right, right), std::max(bounds_.bottom, bottom)};
  too_many_ = std::ssize(rectangles_) == Regions::kMostRectangles;
  if (!too_many_) rectangles_.push_back({left, top, right, bottom});
}

// Past the limit more is filtered, never less, so that nothing meant to be hidden shows.
std::optional<Regions> RegionList::regions() const {
  if (inverted_ && (too_many_ || rectangles_.empty())) return std::nullopt;
  if (too_many_) return Regions{{&bounds_, 1}};
  return Regions{rectangles_, inverted_};
}

}  // namespace cufilters
