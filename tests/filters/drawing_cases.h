// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <vector>

#include "tests/filters/filter.h"

namespace cufilters::test {

constexpr std::array kColormaps{Colormap::gray, Colormap::brewer, Colormap::inferno};

template <typename Detector>
Detector with_random_drawing(Detector detector, Dice& dice) {
  detector.drawing.scale = dice.one_in(3) ? 1 : dice.up_to(dice.one_in(4) ? 64 : 2);
  detector.drawing.threshold = dice.one_in(3) ? dice.up_to(1) : 0;
  detector.drawing.colormap = dice.pick(kColormaps);
  return detector;
}

template <typename Detector>
void add_drawing_limits(Detector detector, std::vector<Settings>& limits) {
  for (const double scale : {0.0, 1.0, 4.0, 64.0}) {
    for (const double threshold : {0.0, 0.1, 1.0}) {
      detector.drawing.scale = scale;
      detector.drawing.threshold = threshold;
      limits.emplace_back(detector);
    }
  }
  detector.drawing = {.scale = 0.5, .colormap = Colormap::inferno};
  limits.emplace_back(detector);
}

}  // namespace cufilters::test
