// SPDX-License-Identifier: LGPL-2.1-or-later
#include "filters/common/colormap.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "filters/common/colour.h"
#include "filters/common/inferno.h"
#include "filters/common/luma.h"

namespace cufilters {
namespace {

/// ColorBrewer's RdYlBu, by Cynthia Brewer, from blue to red.
constexpr std::array kBrewer{0x313695, 0x4575B4, 0x74ADD1, 0xABD9E9, 0xE0F3F8, 0xFFFFBF,
                             0xFEE090, 0xFDAE61, 0xF46D43, 0xD73027, 0xA50026};

/// One component for each gray level. The stops lie evenly from the format's black to its white.
std::vector<std::uint16_t> table_of(std::span<const int> stops, Component component,
                                    const Format& format) {
  const int last_stop = static_cast<int>(stops.size()) - 1;
  std::vector<double> levels(stops.size());
  std::ranges::transform(stops, levels.begin(),
                         [&](int colour) { return level_of(colour, component, format); });

  const int max_value = format.planes[0].max_value();
  std::vector<std::uint16_t> table(max_value + 1);
  for (int gray = 0; gray <= max_value; ++gray) {
    const double share = static_cast<double>(gray - format.black) / (format.white - format.black);
    const double position = std::clamp(share, 0.0, 1.0) * last_stop;
    const int stop = std::min(static_cast<int>(position), last_stop - 1);
    table[gray] = std::lround(std::lerp(levels[stop], levels[stop + 1], position - stop));
  }
  return table;
}

ResourceId show_gray(Planner& planner) {
  if (planner.output().has(Component::luma)) {
    set_neutral_chroma(planner, planner.output());
    return planner.place_for(Component::luma);
  }
  const ResourceId levels = planner.new_output_plane();
  for (const Component colour : kRgb)
    planner.set(colour, Compose::Move{Planner::samples_of(levels)});
  return levels;
}

ResourceId show_in_colour(Planner& planner, std::span<const int> stops) {
  constexpr std::array kYuv{Component::luma, Component::cb, Component::cr};
  const Format& output = planner.output();
  const ResourceId levels = planner.new_output_plane();
  for (const Component component : output.has(Component::luma) ? kYuv : kRgb) {
    const PlaneFormat own = component_format(output, component);
    Compose::Samples samples = Planner::samples_of(levels);
    if (own.halved_x) samples.step = 2;
    planner.set(component, Compose::Lookup{samples, own.halved_x, own.halved_y,
                                           table_of(stops, component, output)});
  }
  return levels;
}

}  // namespace

Property colormap_property(Colormap& colormap) {
  static constexpr std::array kColormaps{
      Choice{Colormap::gray, "gray", "Black to white"},
      Choice{Colormap::brewer, "brewer", "Blue through yellow to red: ColorBrewer's RdYlBu"},
      Choice{Colormap::inferno, "inferno", "Black through purple and orange to pale yellow"}};
  return {{"colormap", "Colour map", "The colours that stand for black to white"},
          colormap,
          "GstCuFiltersColormap",
          kColormaps};
}

ResourceId show_levels(Planner& planner, Colormap colormap) {
  if (colormap == Colormap::gray || planner.output().is_gray()) return show_gray(planner);
  if (colormap == Colormap::brewer) return show_in_colour(planner, kBrewer);
  return show_in_colour(planner, kInferno);
}

}  // namespace cufilters
