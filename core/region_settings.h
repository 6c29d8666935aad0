// SPDX-License-Identifier: LGPL-2.1-or-later
// From the properties that confine a filter to the rectangles of one frame.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/regions.h"

namespace cufilters {

/// A rectangle as it was given. It may be empty, or hang off the frame.
struct Area {
  std::int64_t x;
  std::int64_t y;
  std::int64_t width;
  std::int64_t height;

  bool operator==(const Area&) const = default;
};

struct RegionSettings {
  std::optional<std::vector<Area>> fixed;
  std::optional<std::vector<std::string>> labels;
  double margin = 0;
  bool inverted = false;

  bool confines() const { return fixed || labels; }
  bool takes_label(std::string_view label) const;
};

/// Gathers one frame's rectangles, in memory that the next frame uses again.
class RegionList {
 public:
  /// Starts with the settings' fixed rectangles.
  void begin_frame(const RegionSettings& settings, const Format& format);
  void add(const Area& area);

  /// Nothing if the whole frame is to be filtered. It lasts until the next call of any method.
  std::optional<Regions> regions() const;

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
