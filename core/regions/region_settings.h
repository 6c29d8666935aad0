// SPDX-License-Identifier: LGPL-2.1-or-later
// From the properties that confine a filter to the rectangles of one frame.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/frame/format.h"
#include "core/regions/regions.h"

namespace cufilters {

/// A rectangle in whole pixels. It may be empty, or hang off the frame.
struct Area {
  std::int64_t x;
  std::int64_t y;
  std::int64_t width;
  std::int64_t height;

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

struct RegionSettings {
  std::optional<std::vector<FixedArea>> fixed;
  std::optional<Labels> labels;
  double min_confidence = 0;
  double margin = 0;
  bool inverted = false;

  bool confines() const { return fixed || labels; }
};

/// The part of an area, with its margins, that lies in the frame.
std::optional<Rectangle> visible_part(const Area& area, double margin, int frame_width,
                                      int frame_height);

/// Gathers one frame's rectangles, in memory that the next frame uses again.
class RegionList {
 public:
  /// Starts with the settings' fixed rectangles.
  void begin_frame(const RegionSettings& settings, const Format& format);
  void add(const Area& area);

  /// Nothing if the whole frame is to be filtered. It lasts until the next call of any method.
  std::optional<Rectangles> regions() const;

 private:
  int width_ = 0;
  int height_ = 0;
  double margin_ = 0;
  bool inverted_ = false;
  std::vector<Rectangle> rectangles_;
  Rectangle bounds_{};
  bool too_many_ = false;
};

}  // namespace cufilters
