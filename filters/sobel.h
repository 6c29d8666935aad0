// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>

#include "filters/common/detector.h"

namespace cufilters {

enum class Gradient { magnitude, x, y };

struct SobelSettings {
  static constexpr ElementNames kNames{"cusobel", "GstCuSobel", "Sobel edge detector",
                                       "Draws the strength of the luma gradient"};
  static constexpr std::array kGradients{
      Choice{Gradient::magnitude, "magnitude", "Edges in any direction"},
      Choice{Gradient::x, "x", "Change along rows, which shows vertical edges"},
      Choice{Gradient::y, "y", "Change along columns, which shows horizontal edges"}};

  Gradient gradient = Gradient::magnitude;
  DrawingSettings drawing{};
  Border border = Border::replicate;

  Properties properties() {
    return Properties{Property({"gradient", "Gradient", "Which part of the gradient to draw"},
                               gradient, "GstCuFiltersGradient", kGradients)} +
           drawing.properties() + border_property(border);
  }

  Plan plan(const Format& format) const {
    return drawing.plan(format, border, [&](const LumaWeights& weights) {
      return Sobel{.luma_weights = weights,
                   .keep_x = gradient == Gradient::y ? 0.0F : 1.0F,
                   .keep_y = gradient == Gradient::x ? 0.0F : 1.0F,
                   .drawing = drawing.on(format)};
    });
  }

  const char* caveat(const Format& format) const { return drawing.caveat(format); }
};

}  // namespace cufilters
