// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "filters/common/colour.h"
#include "filters/common/filter.h"

namespace cufilters {

struct RedactSettings {
  static constexpr ElementNames kNames{"curedact", "GstCuRedact", "Redaction",
                                       "Hides what a detector found, however large it is"};
  static constexpr RegionDefaults kRegionDefaults{
      .labels = "*", .margin = 0.15, .hold = 1, .must_hide = true};
  using Style = Redact::Style;

  Style style = Style::blur;
  int cells = 5;
  unsigned color = 0xFF000000;

  Properties properties() {
    static constexpr std::array kStyles{
        Choice{Style::blur, "blur", "The cells' means, drawn smoothly"},
        Choice{Style::pixelate, "pixelate", "The cells' means, drawn as blocks"},
        Choice{Style::fill, "fill", "The colour"}};
    return {Property({"style", "Style", "What is drawn over a box"}, style, "GstCuRedactStyle",
                     kStyles),
            Property({"cells", "Cells",
                      "Cells along a box's longer side, after its margin; none is under 4 pixels"},
                     cells, 1, Redact::kMostCells),
            Property({"color", "Colour", "The fill, as 0xAARRGGBB; its alpha is ignored"}, color)};
  }

  Plan plan(const Format& format, RegionUse regions) const {
    Planner planner(format, Border::replicate);
    Redact op{style, cells};
    for (const Component component : {Component::luma, Component::cb, Component::cr, Component::red,
                                      Component::green, Component::blue}) {
      if (!format.has(component)) continue;
      const auto [plane, first, step] = planner.samples_of(component);
      const PlaneFormat alone = planner.format_of(component);
      const int fill = static_cast<int>(
          std::lround(level_of(static_cast<int>(color & 0xFFFFFF), component, format)));
      op.components.at(op.component_count++) = {plane, first, step, alone,
                                                std::clamp(fill, 0, alone.max_value())};
    }

    Step step{op, format.planes[0], 0, {}, {}};
    for (int plane = 0; plane < format.plane_count; ++plane) {
      step.inputs.push_back(source_plane(plane));
      step.outputs.push_back(target_plane(plane));
    }
    const bool in_boxes = regions.keeps_to_outlines();
    step.inputs.push_back(planner.new_resource(
        {in_boxes ? Lifetime::outlines : Lifetime::frame_outline, Extent::other, {}}));
    planner.add(std::move(step));
    Plan plan = std::move(planner).finish();
    plan.keeps_to_rectangles = in_boxes;
    return plan;
  }
};

}  // namespace cufilters
