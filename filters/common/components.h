// SPDX-License-Identifier: LGPL-2.1-or-later
// What the filters that treat each component alike have in common.
#pragma once

#include <set>
#include <utility>
#include <variant>

#include "core/frame/integers.h"
#include "core/plan/planner.h"

namespace cufilters {

/// `make_op(plane)` gives the op for a plain plane, or Copy.
template <typename Settings, typename MakeOp>
Plan plan_components(const Settings& settings, const Format& format, MakeOp make_op) {
  const auto is_chosen = [&](Component component) {
    if (component == Component::alpha) return settings.filter_alpha;
    if (is_chroma(component)) return !settings.luma_only;
    return component != Component::padding;
  };

  Planner planner(format, settings.border);
  for (int index = 0; index < format.plane_count; ++index) {
    const PlaneFormat& plane = format.planes[index];
    const ChannelMask chosen = plane.channels_where(is_chosen);
    if (chosen == 0) continue;
    if (plane.is_plain()) {
      planner.filter_plane(index, make_op(plane), chosen);
      continue;
    }
    for (const Component component : std::set(plane.components.begin(), plane.components.end())) {
      if (!is_chosen(component)) continue;
      Op op = make_op(planner.format_of(component));
      if (std::holds_alternative<Copy>(op)) continue;
      planner.add(std::move(op), {planner.isolate(component)}, planner.place_for(component));
    }
  }
  return std::move(planner).finish();
}

template <typename Size>
Size vertical_size(Size horizontal, Size vertical) {
  return vertical < 0 ? horizontal : vertical;
}

inline Window window_in(const PlaneFormat& plane, int radius, int radius_y) {
  return {ceil_div(radius, plane.halved_x ? 2 : 1),
          ceil_div(vertical_size(radius, radius_y), plane.halved_y ? 2 : 1)};
}

}  // namespace cufilters
