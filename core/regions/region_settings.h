// SPDX-License-Identifier: LGPL-2.1-or-later
// The properties that confine a filter.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/regions/outline.h"

namespace cufilters {

/// A rectangle in whole pixels. It may be empty, or hang off the frame.
struct Area {
  std::int64_t x;
  std::int64_t y;
  std::int64_t width;
  std::int64_t height;

  bool is_empty() const { return width <= 0 || height <= 0; }
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison with 0 for one.
  std::strong_ordering operator<=>(const Area&) const = default;
};

/// In pixels, or as a percentage of the frame's side.
struct Length {
  double value;
  bool is_percentage = false;

  bool operator==(const Length&) const = default;
};

/// A rectangle as it was typed.
struct FixedArea {
  Length x;
  Length y;
  Length width;
  Length height;

  /// Rounded outwards.
  Area in_frame(int frame_width, int frame_height) const;
  bool operator==(const FixedArea&) const = default;
};

struct Labels {
  std::vector<std::string> names;
  /// There is one name, with nothing to tell "face plate" from "traffic light".
  bool may_be_several = false;

  bool operator==(const Labels&) const = default;
};

enum class MaskSource { none, alpha, segmentation };

struct RegionSettings {
  static constexpr int kLongestHold = 60;  // seconds

  std::optional<std::vector<FixedArea>> fixed;
  std::optional<Labels> labels;
  double min_confidence = 0;
  double margin = 0;
  bool inverted = false;
  double hold = 0;  // seconds
  Shape shape = Shape::rectangle;
  double feather = 0;
  MaskSource mask = MaskSource::none;

  bool takes_detections() const { return labels || mask == MaskSource::segmentation; }
  RegionUse use() const;
};

/// The smallest area that holds both.
Area bounding(const Area& one, const Area& other);

Area with_margins(const Area& area, double margin);

/// The part of an area that lies in the frame.
std::optional<Rectangle> visible_part(const Area& area, int frame_width, int frame_height);

}  // namespace cufilters
