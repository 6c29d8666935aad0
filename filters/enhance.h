// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <bit>
#include <cmath>
#include <utility>
#include <vector>

#include "filters/common/border.h"
#include "filters/common/filter.h"
#include "filters/common/luma.h"

namespace cufilters {

struct EnhanceSettings {
  static constexpr ElementNames kNames{"cuenhance", "GstCuEnhance", "Edge-aware enhancer",
                                       "Sharpens the edges and smooths the rest"};

  int passes = 8;
  double stability = 0.8;
  double threshold = 0.2;
  double softness = 0.2;
  double amount = 0.3;
  double denoise = 1;
  Border border = Border::replicate;

  Properties properties() {
    return Properties{
               Property({"amount", "Amount",
                         "How much of the 4-neighbour Laplacian sharpens the edges (0 = none)"},
                        amount, 0, 4),
               Property(
                   {"denoise", "Denoise",
                    "How far samples away from edges move to the mean of themselves and their four "
                    "neighbours (0 = not at all)"},
                   denoise, 0, 1),
               Property({"threshold", "Threshold",
                         "Where smoothing turns into sharpening, as a share of the strongest edge"},
                        threshold, 0, 1),
               Property(
                   {"softness", "Softness",
                    "The width of the transition around the threshold, as a share of the strongest "
                    "edge (0 = abrupt)"},
                   softness, 0, 1),
               Property({"passes", "Passes",
                         "How many times the edge map is smoothed; each pass spreads an edge by "
                         "one pixel"},
                        passes, 0, EdgeMap::kMaxPasses),
               Property({"stability", "Stability",
                         "The share of the strongest edge that carries over from the frame before, "
                         "against flicker"},
                        stability, 0, 0.99)} +
           border_property(border);
  }

  Plan plan(const Format& format) const {
    if (amount == 0 && denoise == 0) return copy_plan(format);

    const std::vector components = format.has(Component::luma)
                                       ? std::vector{Component::luma}
                                       : std::vector(kRgb.begin(), kRgb.end());
    const auto count = static_cast<int>(components.size());
    Planner planner(format, border);
    PlaneFormat picture = format.planes[0];
    ChannelMask channels = picture.channels_where(
        [](Component component) { return component == Component::luma || is_rgb(component); });
    std::vector sources{source_plane(0)};
    std::vector targets{target_plane(0)};
    if (!picture.is_plain() || std::popcount(channels) != count) {
      picture = planner.format_of(components.front());
      channels = 1;
      sources.clear();
      targets.clear();
      for (const Component component : components) {
        sources.push_back(planner.isolate(component));
        targets.push_back(planner.place_for(component));
      }
    }

    const ResourceId codes =
        planner.new_resource({Lifetime::frame, Extent::picture, EdgeMap::codes_for(picture)});
    const ResourceId highest =
        planner.new_resource({Lifetime::sum, Extent::other, table_format(1)});
    const Planner::Kept peak = planner.keep(table_format(1));
    const auto edge_scale = static_cast<float>(kEdgeCodeUnit / count / std::pow(5.0, passes));
    planner.add({EdgeMap{passes, edge_scale}, picture, channels, sources, {codes, highest}});
    for (std::size_t index = 0; index < sources.size(); ++index) {
      std::vector inputs{sources[index], codes, highest};
      if (stability > 0) inputs.push_back(peak.previous);
      planner.add({blend(), picture, channels, inputs, {targets[index], peak.next}});
    }
    return std::move(planner).finish();
  }

 private:
  EdgeBlend blend() const {
    // A hard threshold is a ramp too steep to have a value between its ends.
    constexpr double kSteepest = 1e30;
    const bool hard = softness < 1 / kSteepest;
    const double smooth_gain = -denoise / 5;
    return {.stability = static_cast<float>(stability),
            .threshold = static_cast<float>(threshold),
            .ramp_slope = static_cast<float>(hard ? kSteepest : 1 / softness),
            .ramp_centre = hard ? 1.0F : 0.5F,
            .smooth_gain = static_cast<float>(smooth_gain),
            .gain_span = static_cast<float>(amount - smooth_gain)};
  }
};

}  // namespace cufilters
