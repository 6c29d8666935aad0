// SPDX-License-Identifier: LGPL-2.1-or-later
// Properties that mean the same on several elements.
#pragma once

#include "core/filters.h"
#include "gst/property.h"

namespace cufilters::gst {

GType border_type();
/// With `inside`, which only a mean can use.
GType mean_border_type();

template <typename Settings>
void add_border(PropertyTable<Settings>& properties, GType type = border_type()) {
  properties.add({"border", "Border", "What the window sees outside the frame"}, &Settings::border,
                 type);
}

template <typename Settings>
void add_radii(PropertyTable<Settings>& properties, int largest) {
  properties.add({"radius", "Radius", "How far the window reaches from its centre, in luma pixels"},
                 &Settings::radius, 0, largest);
  properties.add({"radius-y", "Vertical radius",
                  "How far the window reaches up and down, in luma pixels (-1 = as radius)"},
                 &Settings::radius_y, kAsHorizontal, largest);
}

template <typename Settings>
void add_component_choice(PropertyTable<Settings>& properties) {
  properties.add({"luma-only", "Luma only", "Leave chroma as it is; no effect on RGB or gray"},
                 &Settings::luma_only);
  properties.add({"filter-alpha", "Filter alpha", "Filter alpha too, instead of copying it"},
                 &Settings::filter_alpha);
}

}  // namespace cufilters::gst
