// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/laplacian.h"
#include "tests/filters/drawing_cases.h"
#include "tests/reference/detector.h"

namespace cufilters::test {

template <>
Expectation define(const LaplacianSettings& settings, const Picture& picture,
                   std::any& /*history*/) {
  const auto [g, d] = laplacian_taps(settings);
  const Signal luma = extended_luma(picture, static_cast<int>(g.size() / 2), settings.border);
  const Signal along_x = correlated(luma, d, g);
  const Signal along_y = correlated(luma, g, d);
  const Signal response = make_grid(along_x.width(), along_x.height(), [&](int x, int y) {
    return along_x.at(x, y) + along_y.at(x, y);
  });
  return draw_response(picture, response,
                       {.scale = settings.drawing.scale,
                        .threshold = settings.drawing.threshold,
                        .colormap = settings.drawing.colormap,
                        .with_sign = settings.output == LaplacianOutput::with_sign});
}

template <>
FilterCases cases_of<LaplacianSettings>() {
  using S = LaplacianSettings;
  static constexpr std::array kOutputs{LaplacianOutput::with_sign, LaplacianOutput::magnitude};
  FilterCases cases{
      .name = "laplacian",
      .typical = {S{}, S{.sigma = 3, .output = LaplacianOutput::magnitude, .drawing = {.scale = 4}},
                  S{.sigma = 0.7,
                    .radius = 2,
                    .drawing = {.scale = 0.8, .colormap = Colormap::brewer}}},
      .limits = {S{.sigma = 0.5}, S{.sigma = 16}, S{.radius = 0}, S{.radius = 1}, S{.radius = 7},
                 S{.sigma = 0.5, .radius = 64}, S{.sigma = 16, .radius = 1},
                 S{.drawing = {.scale = 64, .colormap = Colormap::brewer}},
                 S{.drawing = {.scale = 2, .threshold = 0.1, .colormap = Colormap::brewer}}},
      .widest = S{.sigma = 16, .drawing = {.scale = 4}},
      .keeps_flat_frames = false,
      .random = [](Dice& dice) -> Settings {
        return with_random_drawing(
            S{.sigma = 0.5 + dice.up_to(dice.one_in(6) ? 15.5 : 2),
              .radius = dice.one_in(2) ? S::kFromSigma : dice.mostly_small(20),
              .output = dice.pick(kOutputs)},
            dice);
      }};
  for (const LaplacianOutput output : kOutputs)
    add_drawing_limits(S{.output = output}, cases.limits);
  return cases;
}

}  // namespace cufilters::test
