// SPDX-License-Identifier: LGPL-2.1-or-later
#include <utility>

#include "core/filters.h"
#include "filters/common/luma.h"

namespace cufilters {
namespace {

Compose::Luma in_range_of(const Format& output, const Format& format, Compose::Luma luma) {
  const double gain =
      static_cast<double>(output.white - output.black) / (format.white - format.black);
  luma.rescales = output.black != format.black || output.white != format.white;
  luma.gain = static_cast<float>(gain / (1 << kLumaBits));
  luma.bias = static_cast<float>(output.black - format.black * gain + 0.5);
  return luma;
}

}  // namespace

Plan make_plan(const GraySettings& settings, const Format& format, const Format& output) {
  Planner planner(format, output, Border::replicate);
  if (output != format) {
    planner.set(Component::luma,
                in_range_of(output, format, luma_recipe(planner, format, settings.matrix)));
  } else if (format.has(Component::luma)) {
    set_neutral_chroma(planner, format);
  } else if (is_packed_rgb8(format)) {
    const PlaneFormat& plane = format.planes[0];
    planner.filter_plane(0, Gray{channel_weights(plane, settings.matrix)},
                         plane.channels_where(is_rgb));
  } else {
    const PlaneId luma = planner.new_plane();
    planner.compose(luma, luma_recipe(planner, format, settings.matrix));
    for (const Component colour : kRgb)
      planner.set(colour, Compose::Move{planner.samples_of(luma)});
  }
  return std::move(planner).finish();
}

}  // namespace cufilters
