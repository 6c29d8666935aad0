// SPDX-License-Identifier: LGPL-2.1-or-later
// The rules shared by the filters that treat each component alike.
#pragma once

#include "filters/list.h"
#include "tests/reference/expectation.h"
#include "tests/reference/linear.h"

namespace cufilters::test {

/// One component on its way through such a filter.
struct ComponentView {
  Signal samples;
  Outside outside;
  int step_x;  // pixels for each sample
  int step_y;
  int max_value;
  bool is_chroma;
  Component component;

  int radius_x(int radius) const { return (radius + step_x - 1) / step_x; }
  int radius_y(int radius, int vertical) const {
    return ((vertical == kAsHorizontal ? radius : vertical) + step_y - 1) / step_y;
  }
};

/// `filter` turns a ComponentView into a Grid<Allowed>. The components not chosen stay as they are.
template <typename FilterSettings, typename Filter>
Expectation filter_components(const FilterSettings& settings, const Picture& picture,
                              Filter filter) {
  const VideoFormat& format = *picture.info.format;
  Expectation expectation = unchanged(picture);
  for (const auto& [component, plane] : picture.components) {
    if (component == Component::padding) continue;
    if (component == Component::alpha && !settings.filter_alpha) continue;
    if (is_chroma(component) && settings.luma_only) continue;
    const Outside outside{settings.border, static_cast<double>(picture.info.black_of(component))};
    expectation.at(component) = filter(
        ComponentView{to_signal(plane), outside, format.step_x(component), format.step_y(component),
                      format.max_value(), is_chroma(component), component});
  }
  return expectation;
}

}  // namespace cufilters::test
