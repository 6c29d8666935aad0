// SPDX-License-Identifier: LGPL-2.1-or-later
// The job that regions are measured on: hiding faces.
#pragma once

#include <vector>

#include "bench/options.h"
#include "bench/rows.h"
#include "core/regions/region_list.h"

namespace cufilters::bench {

constexpr Size kFace{64, 80};

/// Each fifty are spread over a 1080p frame, at every kind of odd place. Up to 500 lie inside it.
inline std::vector<Rectangle> faces(int count) {
  std::vector<Rectangle> all;
  for (int face = 0; face < count; ++face) {
    const int column = face % 10;
    const int row = face / 10 % 5;
    const int layer = face / 50;
    const int left = 185 * column + 23 * row + 9 * layer + 11;
    const int top = 200 * row + 13 * column + 8 * layer + 7;
    all.push_back({left, top, left + kFace.width, top + kFace.height});
  }
  return all;
}

/// As a detector's boxes, these are somewhere else in each frame, by up to 15 pixels.
class MovingBoxes {
 public:
  MovingBoxes(const Row& row, const test::VideoInfo& info)
      : first_(row.rectangles), settings_(row.regions), format_(to_core_format(info)) {
    if (!first_.empty()) settings_.labels.emplace();
  }

  RegionUse use() const { return settings_.use(); }

  Regions next() {
    const int step = frame_++ % 16;
    list_.begin_frame(settings_, format_);
    for (const auto [left, top, right, bottom] : first_) {
      list_.add(Area{left + step, top + step, right - left, bottom - top});
    }
    return list_.finish();
  }

 private:
  std::vector<Rectangle> first_;
  RegionSettings settings_;
  Format format_;
  RegionList list_;
  int frame_ = 0;
};

}  // namespace cufilters::bench
