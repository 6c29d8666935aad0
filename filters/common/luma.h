// SPDX-License-Identifier: LGPL-2.1-or-later
// The luma of any format, for the filters that need it.
#pragma once

#include <array>

#include "core/plan/planner.h"

namespace cufilters {

enum class LumaMatrix { bt601, bt709, bt2020 };

/// For the filters that offer no choice.
constexpr LumaMatrix kDetectorMatrix = LumaMatrix::bt601;

constexpr std::array kRgb{Component::red, Component::green, Component::blue};

/// In the order of kRgb.
constexpr std::array<int, 3> rgb_weights(LumaMatrix matrix) {
  if (matrix == LumaMatrix::bt709) return {6966, 23436, 2366};
  if (matrix == LumaMatrix::bt2020) return {8608, 22217, 1943};
  return {9798, 19235, 3735};
}

/// Whether ops that take LumaWeights can work on the format's first plane as it is.
constexpr bool is_packed_rgb8(const Format& format) {
  return format.has(Component::red) && format.plane_count == 1 && format.planes[0].is_plain();
}

inline LumaWeights channel_weights(const PlaneFormat& plane, LumaMatrix matrix) {
  LumaWeights weights{};
  for (int channel = 0; channel < plane.channels; ++channel) {
    for (std::size_t colour = 0; colour < kRgb.size(); ++colour) {
      if (plane.components[channel] == kRgb[colour]) weights[channel] = rgb_weights(matrix)[colour];
    }
  }
  return weights;
}

inline Compose::Luma luma_recipe(Planner& planner, const Format& format, LumaMatrix matrix) {
  if (format.has(Component::luma)) {
    const Compose::Samples luma = planner.samples_of(Component::luma);
    return {{luma, luma, luma}, {1 << kLumaBits, 0, 0}, false, 0, 0};
  }
  return {{planner.samples_of(kRgb[0]), planner.samples_of(kRgb[1]), planner.samples_of(kRgb[2])},
          rgb_weights(matrix),
          false,
          0,
          0};
}

/// A plain plane with the input's luma.
inline ResourceId luma_plane(Planner& planner, const Format& format) {
  if (format.has(Component::luma)) return planner.isolate(Component::luma);
  const ResourceId luma = planner.new_plane();
  planner.compose(luma, luma_recipe(planner, format, kDetectorMatrix));
  return luma;
}

/// Takes the input's black and white to the output's.
inline Compose::Luma in_range_of(const Format& output, const Format& format, Compose::Luma luma) {
  const double gain =
      static_cast<double>(output.white - output.black) / (format.white - format.black);
  luma.rescales = output.black != format.black || output.white != format.white;
  luma.gain = static_cast<float>(gain / (1 << kLumaBits));
  luma.bias = static_cast<float>(output.black - format.black * gain + 0.5);
  return luma;
}

inline void set_neutral_chroma(Planner& planner, const Format& format) {
  planner.set(Component::cb, Compose::Constant{format.planes[0].mid_value()});
  planner.set(Component::cr, Compose::Constant{format.planes[0].mid_value()});
}

}  // namespace cufilters
