// SPDX-License-Identifier: LGPL-2.1-or-later
#include "filters/common/components.h"

#include <set>
#include <utility>
#include <variant>

#include "core/frame/integers.h"

namespace cufilters {

Property luma_only_property(bool& luma_only) {
  return {{"luma-only", "Luma only", "Leave chroma as it is; no effect on RGB or gray"}, luma_only};
}

Properties component_properties(bool& luma_only, bool& filter_alpha) {
  return {luma_only_property(luma_only),
          Property({"filter-alpha", "Filter alpha", "Filter alpha too, instead of copying it"},
                   filter_alpha)};
}

bool ComponentChoice::is_chosen(Component component) const {
  if (component == Component::alpha) return filter_alpha;
  if (is_chroma(component)) return !luma_only;
  return component != Component::padding;
}

Plan ComponentChoice::plan_components(const Format& format, Border border,
                                      const MakeOp& make_op) const {
  Planner planner(format, border);
  for (int index = 0; index < format.plane_count; ++index) {
    const PlaneFormat& plane = format.planes[index];
    const ChannelMask chosen = plane.channels_where([&](Component own) { return is_chosen(own); });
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

Properties radius_properties(int& radius, int& radius_y, int largest) {
  return {
      Property({"radius", "Radius", "How far the window reaches from its centre, in luma pixels"},
               radius, 0, largest),
      Property({"radius-y", "Vertical radius",
                "How far the window reaches up and down, in luma pixels (-1 = as radius)"},
               radius_y, kAsHorizontal, largest)};
}

Window window_in(const PlaneFormat& plane, int radius, int radius_y) {
  return {ceil_div(radius, plane.halved_x ? 2 : 1),
          ceil_div(vertical_size(radius, radius_y), plane.halved_y ? 2 : 1)};
}

}  // namespace cufilters
