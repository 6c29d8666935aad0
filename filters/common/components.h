// SPDX-License-Identifier: LGPL-2.1-or-later
// What the filters that treat each component alike have in common.
#pragma once

#include <functional>

#include "filters/common/border.h"
#include "filters/common/filter.h"

namespace cufilters {

/// As a vertical size: the same as the horizontal one.
constexpr int kAsHorizontal = -1;

/// Gives the op for a plain plane, or Copy.
using MakeOp = std::function<Op(const PlaneFormat&)>;

/// The base of such a filter's settings.
struct ComponentChoice {
  bool luma_only = false;
  bool filter_alpha = false;

  bool is_chosen(Component component) const;
  Plan plan_components(const Format& format, Border border, const MakeOp& make_op) const;
};

Property luma_only_property(bool& luma_only);
Properties component_properties(bool& luma_only, bool& filter_alpha);
Properties radius_properties(int& radius, int& radius_y, int largest);

template <typename Size>
Size vertical_size(Size horizontal, Size vertical) {
  return vertical < 0 ? horizontal : vertical;
}

/// From luma pixels to a plane's own.
Window window_in(const PlaneFormat& plane, int radius, int radius_y);

constexpr double sigma_in(double sigma, bool halved) {
  return halved ? sigma / 2 : sigma;
}

}  // namespace cufilters
