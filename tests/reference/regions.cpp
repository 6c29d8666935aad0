// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/regions.h"

#include <algorithm>

namespace cufilters::test {

Picture confined(const Picture& whole, const Picture& input, const std::vector<Area>& areas,
                 bool inverted) {
  const VideoInfo& info = input.info;
  const int fields = info.scan == Scan::interlaced ? 2 : 1;
  Picture result = input;
  for (int y = 0; y < info.height; ++y) {
    for (int x = 0; x < info.width; ++x) {
      const bool inside = std::ranges::any_of(areas, [&](const Area& area) {
        return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
      });
      if (inside == inverted) continue;
      for (auto& [component, plane] : result.components) {
        const int column = x / info.format->step_x(component);
        const int row = y / fields / info.format->step_y(component) * fields + y % fields;
        if (row < plane.height())
          plane.at(column, row) = whole.components.at(component).at(column, row);
      }
    }
  }
  return result;
}

}  // namespace cufilters::test
