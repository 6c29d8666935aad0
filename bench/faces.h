// SPDX-License-Identifier: LGPL-2.1-or-later
// The job that regions are measured on: hiding faces.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "bench/options.h"
#include "core/regions/regions.h"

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
  explicit MovingBoxes(const std::vector<Rectangle>& first) : first_(first), moved_(first) {}

  /// Nothing if there are no boxes.
  std::optional<Rectangles> next() {
    if (first_.empty()) return std::nullopt;
    const int step = frame_++ % 16;
    std::ranges::transform(first_, moved_.begin(), [step](Rectangle box) {
      return Rectangle{box.left + step, box.top + step, box.right + step, box.bottom + step};
    });
    return moved_;
  }

 private:
  std::vector<Rectangle> first_;
  std::vector<Rectangle> moved_;
  int frame_ = 0;
};

}  // namespace cufilters::bench
