// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/detector.h"

#include <algorithm>
#include <cmath>

namespace cufilters::test {
namespace {

Plane luma_of(const Picture& picture) {
  if (picture.components.contains(Component::luma)) return picture.components.at(Component::luma);
  const Plane& red = picture.components.at(Component::red);
  const Plane& green = picture.components.at(Component::green);
  const Plane& blue = picture.components.at(Component::blue);
  return make_grid(red.width(), red.height(), [&](int x, int y) {
    return static_cast<int>(
        (9798.0 * red.at(x, y) + 19235.0 * green.at(x, y) + 3735.0 * blue.at(x, y) + 16384) /
        32768);
  });
}

Allowed level(double strength, const Drawing& drawing, int black, int white) {
  const double value = drawing.scale * strength;
  if (drawing.threshold > 0) {
    const double excess = value - drawing.threshold * (white - black);
    if (std::abs(excess) <= 1) return {black, white, true};
    return exactly(excess > 0 ? white : black);
  }
  const int tolerance = drawing.exact ? 0 : std::max(1, static_cast<int>(drawing.scale / 4));
  return rounded(black + value, black + value, tolerance, black, white);
}

}  // namespace

Signal extended_luma(const Picture& picture, int margin, Border border) {
  const double black = picture.info.format->has(Component::luma) ? picture.info.black() : 0;
  return extended(to_signal(luma_of(picture)), margin, margin, {border, black});
}

Expectation draw_response(const Picture& picture, const Signal& strength, const Drawing& drawing) {
  const VideoInfo& info = picture.info;
  const Grid<Allowed> gray = transformed(
      strength, [&](double value) { return level(value, drawing, info.black(), info.white()); });

  Expectation expectation = unchanged(picture);
  for (auto& [component, allowed] : expectation) {
    if (component == Component::luma || is_rgb(component)) allowed = gray;
    if (is_chroma(component)) {
      allowed = {allowed.width(), allowed.height(), exactly(info.black_of(component))};
    }
  }
  return expectation;
}

}  // namespace cufilters::test
