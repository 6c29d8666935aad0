// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/regions/region_settings.h"

namespace cufilters {

/// Notices fixed rectangles that cannot be where their user means them. Each kind of fault is told
/// once, since a tracker may set new rectangles for every frame.
class PlacementWatch {
 public:
  /// Call it for each frame.
  std::optional<std::string> new_fault(const RegionSettings& settings, int width, int height);

 private:
  std::optional<std::string> first_misplaced(double margin) const;

  std::vector<FixedArea> areas_;
  int width_ = 0;
  int height_ = 0;
  bool told_of_size_ = false;
  bool told_of_place_ = false;
};

}  // namespace cufilters
