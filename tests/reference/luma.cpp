// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/luma.h"

#include <array>
#include <cmath>
#include <map>

namespace cufilters::test {

Signal unrounded_luma(const Picture& picture, LumaMatrix matrix) {
  static const std::map<LumaMatrix, std::array<double, 3>> weights_of{
      {LumaMatrix::bt601, {9798, 19235, 3735}},
      {LumaMatrix::bt709, {6966, 23436, 2366}},
      {LumaMatrix::bt2020, {8608, 22217, 1943}}};
  if (picture.components.contains(Component::luma)) {
    return to_signal(picture.components.at(Component::luma));
  }
  const std::array<double, 3>& weights = weights_of.at(matrix);
  const Plane& red = picture.components.at(Component::red);
  const Plane& green = picture.components.at(Component::green);
  const Plane& blue = picture.components.at(Component::blue);
  return make_grid(red.width(), red.height(), [&](int x, int y) {
    return (weights[0] * red.at(x, y) + weights[1] * green.at(x, y) + weights[2] * blue.at(x, y)) /
           32768;
  });
}

Signal rounded_luma(const Picture& picture) {
  return transformed(unrounded_luma(picture, LumaMatrix::bt601),
                     [](double value) { return std::floor(value + 0.5); });
}

Outside outside_luma(const Picture& picture, Border border) {
  return {border, picture.info.format->has(Component::luma) ? picture.info.black() : 0.0};
}

double code_value(double share, const VideoInfo& info) {
  return std::round(share * info.format->max_value());
}

Expectation in_gray(const Picture& picture, const Grid<Allowed>& gray) {
  Expectation expectation = unchanged(picture);
  for (auto& [component, allowed] : expectation) {
    if (component == Component::luma || is_rgb(component)) allowed = gray;
    if (is_chroma(component)) {
      allowed = {allowed.width(), allowed.height(), exactly(picture.info.black_of(component))};
    }
  }
  return expectation;
}

}  // namespace cufilters::test
