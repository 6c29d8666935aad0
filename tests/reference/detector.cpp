// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/detector.h"

#include <algorithm>
#include <cmath>

#include "tests/reference/colormap.h"
#include "tests/reference/luma.h"

namespace cufilters::test {
namespace {

Allowed level(double response, const Drawing& drawing, int black, int white) {
  const double strength = drawing.scale * std::abs(response);
  if (drawing.threshold > 0) {
    const double excess = strength - drawing.threshold * (white - black);
    if (std::abs(excess) <= 1) return either(exactly(black), exactly(white));
    return exactly(excess > 0 ? white : black);
  }
  const int tolerance = drawing.exact ? 0 : std::max(1, static_cast<int>(drawing.scale / 4));
  const double value = drawing.with_sign
                           ? std::ceil((black + white) / 2.0) + drawing.scale * response
                           : black + strength;
  return rounded(value, value, tolerance, black, white);
}

}  // namespace

Signal extended_luma(const Picture& picture, int margin, Border border) {
  return extended(rounded_luma(picture), margin, margin, outside_luma(picture, border));
}

Expectation draw_response(const Picture& picture, const Signal& response, const Drawing& drawing) {
  const VideoInfo& info = picture.info;
  const Grid<Allowed> gray = transformed(
      response, [&](double value) { return level(value, drawing, info.black(), info.white()); });
  return in_colours(picture, gray, drawing.colormap);
}

}  // namespace cufilters::test
