// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>

#include "filters/common/detector.h"

namespace cufilters {

enum class Polarity { bright, dark, both };

struct LinesSettings {
  static constexpr ElementNames kNames{"culines", "GstCuLines", "Line detector",
                                       "Draws the contrast of thin lines in the luma"};
  static constexpr std::array kDirections{
      Choice{Direction::horizontal, "horizontal", "Lines along rows"},
      Choice{Direction::vertical, "vertical", "Lines along columns"},
      Choice{Direction::rising, "rising", "Diagonals that rise to the right: /"},
      Choice{Direction::falling, "falling", "Diagonals that fall to the right: \\"},
      Choice{Direction::all, "all", "The strongest of the four"},
      Choice{Direction::mean, "mean", "The mean of the four, which answers most to spots"}};
  static constexpr std::array kPolarities{
      Choice{Polarity::bright, "bright", "Brighter than their ground"},
      Choice{Polarity::dark, "dark", "Darker than their ground"},
      Choice{Polarity::both, "both", "Brighter or darker"}};

  Direction direction = Direction::all;
  Polarity polarity = Polarity::both;
  DrawingSettings drawing{};
  Border border = Border::replicate;

  Properties properties() {
    return Properties{
               Property({"direction", "Direction", "Which way the lines run"}, direction,
                        "GstCuFiltersDirection", kDirections),
               Property({"polarity", "Polarity", "Whether to find bright lines, dark ones or both"},
                        polarity, "GstCuFiltersPolarity", kPolarities)} +
           drawing.properties() + border_property(border);
  }

  Plan plan(const Format& format) const {
    // As floats both reciprocals are a little too large, so halves still round up.
    const int unit = direction == Direction::mean ? 24 : 6;
    return drawing.plan(format, border, [&](const LumaWeights& weights) {
      return Lines{.luma_weights = weights,
                   .direction = direction,
                   .bright = polarity != Polarity::dark,
                   .dark = polarity != Polarity::bright,
                   .drawing = drawing.on(format, unit)};
    });
  }

  const char* caveat(const Format& format) const { return drawing.caveat(format); }
};

}  // namespace cufilters
