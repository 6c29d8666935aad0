// SPDX-License-Identifier: LGPL-2.1-or-later
#include "filters/common/detector.h"

#include <array>
#include <utility>

#include "filters/common/colormap.h"

namespace cufilters {
namespace {

constexpr LumaMatrix kMatrix = LumaMatrix::bt601;

ResourceId luma_plane(Planner& planner, const Format& format) {
  if (format.has(Component::luma)) return planner.isolate(Component::luma);
  const ResourceId luma = planner.new_plane();
  planner.compose(luma, luma_recipe(planner, format, kMatrix));
  return luma;
}

/// Returns the plane that takes the gray levels.
ResourceId show_gray(Planner& planner, const Format& format) {
  if (format.has(Component::luma)) {
    set_neutral_chroma(planner, format);
    return planner.place_for(Component::luma);
  }
  const ResourceId levels = planner.new_plane();
  for (const Component colour : kRgb)
    planner.set(colour, Compose::Move{Planner::samples_of(levels)});
  return levels;
}

ResourceId show_in_colour(Planner& planner, const Format& format) {
  constexpr std::array kYuv{Component::luma, Component::cb, Component::cr};
  const ResourceId levels = planner.new_plane();
  for (const Component component : format.has(Component::luma) ? kYuv : kRgb) {
    const PlaneFormat own = planner.format_of(component);
    Compose::Samples samples = Planner::samples_of(levels);
    if (own.halved_x) samples.step = 2;
    planner.set(component, Compose::Lookup{samples, own.halved_x, own.halved_y,
                                           brewer_table(component, format)});
  }
  return levels;
}

}  // namespace

Properties DrawingSettings::properties() {
  static constexpr std::array kColormaps{
      Choice{Colormap::gray, "gray", "Black to white"},
      Choice{Colormap::brewer, "brewer", "Blue through yellow to red: ColorBrewer's RdYlBu"}};
  return {
      Property(
          {"scale", "Scale", "How many code values are drawn for each code value of the response"},
          scale, 0, 64),
      Property({"threshold", "Threshold",
                "Draw white where the scaled response reaches this share of the range from black "
                "to white, and black elsewhere (0 = draw grays)"},
               threshold, 0, 1),
      Property({"colormap", "Colour map", "The colours that stand for black to white"}, colormap,
               "GstCuFiltersColormap", kColormaps)};
}

const char* DrawingSettings::caveat(const Format& format) const {
  if (colormap == Colormap::gray || !format.is_gray()) return nullptr;
  return "colormap has no effect on a gray format: convert to RGB or YUV before this element";
}

Drawing DrawingSettings::on(const Format& format, double unit) const {
  const int range = format.white - format.black;
  return {static_cast<float>(scale / unit), threshold > 0, static_cast<float>(threshold * range),
          format.black, range};
}

Plan DrawingSettings::plan(const Format& format, Border border, Op op) const {
  Planner planner(format, border);
  const bool in_colour = colormap != Colormap::gray && !format.is_gray();
  const ResourceId luma = luma_plane(planner, format);
  const ResourceId levels =
      in_colour ? show_in_colour(planner, format) : show_gray(planner, format);
  planner.add(std::move(op), {luma}, levels);
  return std::move(planner).finish();
}

Plan DrawingSettings::plan(const Format& format, Border border,
                           const std::function<Op(const LumaWeights&)>& make_op) const {
  if (colormap != Colormap::gray || !is_packed_rgb8(format))
    return plan(format, border, make_op({}));
  const PlaneFormat& plane = format.planes[0];
  Planner planner(format, border);
  planner.filter_plane(0, make_op(channel_weights(plane, kMatrix)), plane.channels_where(is_rgb));
  return std::move(planner).finish();
}

}  // namespace cufilters
