// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/elements/common_properties.h"
#include "gst/elements/elements.h"

namespace cufilters::gst {

FilterDefinition define_enhance() {
  PropertyTable<EnhanceSettings> properties;
  properties.add(
      {"amount", "Amount", "How much of the 4-neighbour Laplacian sharpens the edges (0 = none)"},
      &EnhanceSettings::amount, 0, 4);
  properties.add({"denoise", "Denoise",
                  "How far samples away from edges move to the mean of themselves and their four "
                  "neighbours (0 = not at all)"},
                 &EnhanceSettings::denoise, 0, 1);
  properties.add({"threshold", "Threshold",
                  "Where smoothing turns into sharpening, as a share of the strongest edge"},
                 &EnhanceSettings::threshold, 0, 1);
  properties.add({"softness", "Softness",
                  "The width of the transition around the threshold, as a share of the strongest "
                  "edge (0 = abrupt)"},
                 &EnhanceSettings::softness, 0, 1);
  properties.add(
      {"passes", "Passes",
       "How many times the edge map is smoothed; each pass spreads an edge by one pixel"},
      &EnhanceSettings::passes, 0, Enhance::kMaxPasses);
  properties.add({"stability", "Stability",
                  "The share of the strongest edge that carries over from the frame before, "
                  "against flicker"},
                 &EnhanceSettings::stability, 0, 0.99);
  add_border(properties);
  return define_filter({"cuenhance", "GstCuEnhance", "Edge-aware enhancer",
                        "Sharpens the edges and smooths the rest"},
                       properties);
}

}  // namespace cufilters::gst
