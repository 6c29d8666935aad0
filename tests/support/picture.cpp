// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/support/picture.h"

namespace cufilters::test {

std::string describe_sample(Component component, int x, int y) {
  using enum Component;
  static const std::map<Component, std::string> names{{padding, "x"}, {luma, "Y"}, {cb, "Cb"},
                                                      {cr, "Cr"},     {red, "R"},  {green, "G"},
                                                      {blue, "B"},    {alpha, "A"}};
  return names.at(component) + " at (" + std::to_string(x) + ", " + std::to_string(y) + ')';
}

Fault first_difference(const Picture& actual, const Picture& expected) {
  for (const auto& [component, wanted] : expected.components) {
    const Plane& plane = actual.components.at(component);
    for (int y = 0; y < wanted.height(); ++y) {
      for (int x = 0; x < wanted.width(); ++x) {
        if (plane.at(x, y) == wanted.at(x, y)) continue;
        return describe_sample(component, x, y) + " is " + std::to_string(plane.at(x, y)) +
               ", not " + std::to_string(wanted.at(x, y));
      }
    }
  }
  return std::nullopt;
}

}  // namespace cufilters::test
