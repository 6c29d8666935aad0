// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/elements/common_properties.h"
#include "gst/elements/elements.h"

namespace cufilters::gst {

FilterDefinition define_median() {
  PropertyTable<MedianSettings> properties;
  add_radii(properties, Rank::kMaxRadius);
  properties.add({"percentile", "Percentile",
                  "Which of the window's sorted samples to take: 0 erodes, 50 is the median, "
                  "100 dilates"},
                 &MedianSettings::percentile, 0, 100);
  add_component_choice(properties);
  add_border(properties);
  return define_filter({"cumedian", "GstCuMedian", "Median filter",
                        "Removes speckle with the median, or any percentile, of a rectangle"},
                       properties);
}

}  // namespace cufilters::gst
