// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <map>
#include <optional>
#include <string>

#include "tests/support/grid.h"
#include "tests/support/video_format.h"

namespace cufilters::test {

using Plane = Grid<int>;

struct FieldPlace {
  int parity;
  int frame_height;
};

/// A frame's values, free of any memory layout. The x of RGBx is a component too.
struct Picture {
  VideoInfo info;
  std::map<Component, Plane> components;
  std::optional<FieldPlace> field{};  // if it is one
};

/// The picture of `value_at(component, x, y)`, with x and y in the component's own samples.
template <typename ValueAt>
Picture make_picture(const VideoInfo& info, ValueAt value_at) {
  Picture picture{info, {}};
  for (const auto& plane : info.format->planes) {
    for (const Component component : plane) {
      if (picture.components.contains(component)) continue;
      picture.components.emplace(
          component, make_grid(info.width_of(component), info.height_of(component),
                               [&](int x, int y) -> int { return value_at(component, x, y); }));
    }
  }
  return picture;
}

/// What is wrong, in words; nothing if all is well.
using Fault = std::optional<std::string>;

/// Such as "Cb at (3, 0)".
std::string describe_sample(Component component, int x, int y);

/// The first sample in which two pictures of one format and size differ.
Fault first_difference(const Picture& actual, const Picture& expected);

}  // namespace cufilters::test
