// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <utility>

#include "filters/common/filter.h"
#include "filters/common/luma.h"

namespace cufilters {

struct GraySettings {
  static constexpr ElementNames kNames{
      "cugray", "GstCuGray", "Grayscale",
      "Removes colour, and gives GRAY8 or GRAY16_LE where downstream asks for it"};
  static constexpr std::array kGrays{"GRAY8", "GRAY16_LE"};
  static constexpr Conversions kConversions{.from = {}, .to = kGrays};
  static constexpr bool kTakesRegions = false;
  static constexpr std::array kMatrices{
      Choice{LumaMatrix::bt601, "bt601", "BT.601: 0.299 R + 0.587 G + 0.114 B"},
      Choice{LumaMatrix::bt709, "bt709", "BT.709: 0.2126 R + 0.7152 G + 0.0722 B"},
      Choice{LumaMatrix::bt2020, "bt2020", "BT.2020: 0.2627 R + 0.678 G + 0.0593 B"}};

  LumaMatrix matrix = LumaMatrix::bt601;

  Properties properties() {
    return {Property({"matrix", "Matrix", "The weights of R, G and B; no effect on YUV or gray"},
                     matrix, "GstCuFiltersLumaMatrix", kMatrices)};
  }

  Plan plan(const Format& format, const Format& output) const {
    Planner planner(format, output, Border::replicate);
    if (output != format) {
      planner.set(Component::luma,
                  in_range_of(output, format, luma_recipe(planner, format, matrix)));
    } else if (format.has(Component::luma)) {
      set_neutral_chroma(planner, format);
    } else if (is_packed_rgb8(format)) {
      const PlaneFormat& plane = format.planes[0];
      planner.filter_plane(0, Gray{channel_weights(plane, matrix)}, plane.channels_where(is_rgb));
    } else {
      const ResourceId luma = planner.new_plane();
      planner.compose(luma, luma_recipe(planner, format, matrix));
      for (const Component colour : kRgb)
        planner.set(colour, Compose::Move{Planner::samples_of(luma)});
    }
    return std::move(planner).finish();
  }
};

}  // namespace cufilters
