// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstdint>
#include <vector>

#include "core/frame/format.h"
#include "core/regions/mask.h"
#include "core/regions/region_settings.h"

namespace cufilters {

/// How far a box may have moved, in pixels.
struct Sweep {
  std::int64_t x = 0;
  std::int64_t y = 0;
};

/// Gathers one frame's outlines, in memory that the next frame uses again.
class RegionList {
 public:
  /// Starts with the settings' fixed rectangles.
  void begin_frame(const RegionSettings& settings, const Format& format);

  // These return whether any of it lies in the frame.
  bool add(const Area& area, Sweep sweep = {});
  bool add(const Mask& mask);
  /// It stands for boxes that were too many, so it is a rectangle whatever their shape.
  bool add_bounds(const Area& area);

  /// The smallest come first. They last until the next call of any method.
  Regions finish();

 private:
  bool add_box(const Area& area, Sweep sweep, Shape shape);
  void append(const Outline& outline);

  int width_ = 0;
  int height_ = 0;
  double margin_ = 0;
  double feather_ = 0;
  Shape shape_ = Shape::rectangle;
  bool inverted_ = false;
  std::vector<Outline> outlines_;
  std::vector<std::uint8_t> coverage_;
  Rectangle bounds_{};
  bool too_many_ = false;
};

}  // namespace cufilters
