// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "filters/common/colormap.h"
#include "filters/common/components.h"
#include "filters/common/filter.h"
#include "filters/common/luma.h"

namespace cufilters {

struct LevelsSettings {
  static constexpr ElementNames kNames{
      "culevels", "GstCuLevels", "Automatic levels",
      "Stretches the range that the picture uses from black to white, in gray or a colour map"};
  static constexpr std::array kGrays{"GRAY8", "GRAY16_LE", "GRAY16_BE"};
  // Where downstream takes both, only colour can show a map that is chosen later.
  static constexpr std::array kDisplays{"NV12", "I420", "RGBA", "GRAY8"};
  static constexpr Conversions kConversions{.from = kGrays, .to = kDisplays};

  double low = 0.5;
  double high = 99.5;
  double input_black = -1;
  double input_white = -1;
  int min_span = 32;
  double gamma = 1;
  double stability = 0.9;
  Colormap colormap = Colormap::gray;
  bool luma_only = false;

  Properties properties() {
    return {
        Property({"low", "Low", "The percentile of the luma that becomes black"}, low, 0, 100),
        Property({"high", "High", "The percentile of the luma that becomes white"}, high, 0, 100),
        Property({"input-black", "Input black",
                  "The level that becomes black, as a share of full scale (negative = measure it)"},
                 input_black, -1, 1),
        Property({"input-white", "Input white",
                  "The level that becomes white, as a share of full scale (negative = measure it)"},
                 input_white, -1, 1),
        Property({"min-span", "Least span",
                  "The narrowest measured range that is stretched, in the format's code values"},
                 min_span, 1, 65535),
        Property({"gamma", "Gamma", "Above 1 lightens the middle tones, and below 1 darkens them"},
                 gamma, 0.1, 10),
        Property({"stability", "Stability",
                  "The share of the measured range that carries over from the frame before, "
                  "against flicker"},
                 stability, 0, 0.99),
        colormap_property(colormap),
        luma_only_property(luma_only)};
  }

  Plan plan(const Format& format, const Format& output, RegionUse regions) const {
    Planner planner(format, output, Border::replicate);
    const bool shows_luma = output != format || colormap != Colormap::gray;
    const bool measures = input_black < 0 || input_white < 0;
    std::optional<ResourceId> luma;
    if (shows_luma || measures) luma = luma_plane(planner, format);
    std::optional<ResourceId> levels;
    if (measures) levels = measure(planner, *luma, format, regions);

    const auto add = [&](const Stretch& op, const Planner::Route& route) {
      std::vector inputs{route.source};
      if (levels) inputs.push_back(*levels);
      planner.add({op, route.format, route.channels, inputs, {route.target}});
    };
    if (shows_luma) {
      const ResourceId shown = show_levels(planner, colormap);
      add(for_light(format, output), {planner.format_of(shown), 1, *luma, shown});
    } else {
      for (const auto& route : planner.routes_for(is_light)) add(for_light(format, output), route);
      if (!luma_only) {
        for (const auto& route : planner.routes_for(is_chroma)) add(for_chroma(format), route);
      }
    }
    if (output != format) convert_the_rest(planner, format, regions);
    return std::move(planner).finish();
  }

  const char* caveat(const Format& output) const {
    if (colormap == Colormap::gray || !output.is_gray()) return nullptr;
    return "colormap has no effect while the output is gray: follow this element with "
           "video/x-raw,format=NV12, I420 or RGBA";
  }

 private:
  static bool is_light(Component component) {
    return component == Component::luma || is_rgb(component);
  }

  static int given(double share, const Format& format) {
    return share < 0 ? FitLevels::kMeasured : code_value(share, format);
  }

  ResourceId measure(Planner& planner, ResourceId luma, const Format& format,
                     RegionUse regions) const {
    const Planner::Kept levels = planner.keep(table_for<Levels>());
    const ResourceId tally =
        planner.new_resource({Lifetime::sum, Extent::other, table_for<Tally>()});
    std::vector inputs{luma, levels.previous};
    if (regions.confines()) inputs.push_back(planner.weights_in(regions));
    const FitLevels op{.low_percentile = std::min(low, high),
                       .high_percentile = std::max(low, high),
                       .given_low = given(input_black, format),
                       .given_high = given(input_white, format),
                       .min_span = min_span,
                       .stability = stability,
                       .range = format.white - format.black,
                       .depth = format.planes[0].depth};
    planner.add({op, planner.format_of(luma), 1, inputs, {levels.next, tally}});
    return levels.next;
  }

  Levels by_hand(const Format& format) const {
    return Levels::between(given(input_black, format), given(input_white, format),
                           format.white - format.black, format.planes[0].depth);
  }

  Stretch for_light(const Format& format, const Format& output) const {
    return {by_hand(format), false, static_cast<float>(1 / gamma),
            static_cast<float>(output.white - output.black),
            static_cast<float>(output.black + 0.5)};
  }

  Stretch for_chroma(const Format& format) const {
    return {by_hand(format), true, 1, static_cast<float>(format.planes[0].max_value()), 0.5F};
  }

  /// What the input lacks: an alpha, and outside regions a picture in the output's format.
  static void convert_the_rest(Planner& planner, const Format& format, RegionUse regions) {
    const Format& output = planner.output();
    const Compose::Constant opaque{output.planes[0].max_value()};
    planner.set(Component::alpha, opaque);
    if (!regions.confines()) return;
    planner.compose_unfiltered([&](Component component) -> Compose::Recipe {
      if (is_chroma(component)) return Compose::Constant{output.planes[0].mid_value()};
      if (!is_light(component)) return opaque;
      return in_range_of(output, format, luma_recipe(planner, format, kDetectorMatrix));
    });
  }
};

}  // namespace cufilters
