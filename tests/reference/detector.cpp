// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/detector.h"

#include <algorithm>
#include <cmath>

#include "tests/reference/brewer.h"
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
  const double black = picture.info.format->has(Component::luma) ? picture.info.black() : 0;
  const Signal luma = transformed(unrounded_luma(picture, LumaMatrix::bt601),
                                  [](double value) { return std::floor(value + 0.5); });
  return extended(luma, margin, margin, {border, black});
}

Expectation draw_response(const Picture& picture, const Signal& response, const Drawing& drawing) {
  const VideoInfo& info = picture.info;
  const Grid<Allowed> gray = transformed(
      response, [&](double value) { return level(value, drawing, info.black(), info.white()); });

  const bool in_colour = drawing.colormap == Colormap::brewer && !info.format->is_gray();
  return in_colour ? in_brewer_colours(picture, gray) : in_gray(picture, gray);
}

}  // namespace cufilters::test
