// SPDX-License-Identifier: LGPL-2.1-or-later
// What the detectors share: how they draw their response.
#pragma once

#include <any>

#include "gst/elements/common_properties.h"
#include "gst/filter_definition.h"

namespace cufilters::gst {

GType colormap_type();

/// Null unless the format cannot show the colour map.
const char* colormap_caveat(Colormap colormap, const Format& format);

/// Adds the shared properties to the detector's own.
template <typename Settings>
FilterDefinition define_detector(ElementNames names, PropertyTable<Settings> properties) {
  properties.add(
      {"scale", "Scale", "How many code values are drawn for each code value of the response"},
      &Settings::scale, 0, 64);
  properties.add({"threshold", "Threshold",
                  "Draw white where the scaled response reaches this share of the range from black "
                  "to white, and black elsewhere (0 = draw grays)"},
                 &Settings::threshold, 0, 1);
  properties.add({"colormap", "Colour map", "The colours that stand for black to white"},
                 &Settings::colormap, colormap_type());
  add_border(properties);

  FilterDefinition detector = define_filter(names, properties);
  detector.caveat = [](const std::any& settings, const Format& format) {
    return colormap_caveat(std::any_cast<const Settings&>(settings).colormap, format);
  };
  return detector;
}

}  // namespace cufilters::gst
