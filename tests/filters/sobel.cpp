// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/filters/drawing_cases.h"
#include "tests/reference/detector.h"
#include "tests/reference/gradient.h"

namespace cufilters::test {

template <>
Expectation define(const SobelSettings& settings, const Picture& picture, std::any& /*history*/) {
  const Signal luma = extended_luma(picture, 1, settings.border);
  const bool exact = settings.drawing.scale == 1 && picture.info.format->depth <= 10;
  return draw_response(
      picture, gradient_strength(luma, settings.gradient),
      {settings.drawing.scale, settings.drawing.threshold, settings.drawing.colormap, exact});
}

template <>
FilterCases cases_of<SobelSettings>() {
  using S = SobelSettings;
  static constexpr std::array kGradients{Gradient::magnitude, Gradient::x, Gradient::y};
  FilterCases cases{.name = "sobel",
                    .typical = {S{}, S{.drawing = {.scale = 0.2}},
                                S{.gradient = Gradient::x, .drawing = {.threshold = 0.6}},
                                S{.drawing = {.scale = 0.25, .colormap = Colormap::brewer}}},
                    .widest = S{},
                    .keeps_flat_frames = false,
                    .random = [](Dice& dice) -> Settings {
                      return with_random_drawing(S{.gradient = dice.pick(kGradients)}, dice);
                    }};
  for (const Gradient gradient : kGradients)
    add_drawing_limits(S{.gradient = gradient}, cases.limits);
  return cases;
}

}  // namespace cufilters::test
