// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "tests/filters/drawing_cases.h"
#include "tests/reference/detector.h"

namespace cufilters::test {
namespace {

/// From the centre to a neighbour on the line. Rows count downwards.
const std::map<Direction, std::pair<int, int>> kSteps{{Direction::horizontal, {1, 0}},
                                                      {Direction::vertical, {0, 1}},
                                                      {Direction::rising, {1, -1}},
                                                      {Direction::falling, {1, 1}}};

/// Six times the response, which keeps it an integer and its halves exact.
double sixfold_response(const Signal& luma, int x, int y, std::pair<int, int> step) {
  double sum = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      const bool on_line = dx * step.second == dy * step.first;
      sum += (on_line ? 2 : -1) * luma.at(x + dx, y + dy);
    }
  }
  return sum;
}

double with_polarity(double response, Polarity polarity) {
  if (polarity == Polarity::both) return std::abs(response);
  return std::max(polarity == Polarity::bright ? response : -response, 0.0);
}

double strength_at(const Signal& luma, int x, int y, const LinesSettings& settings) {
  double sum = 0;
  double strongest = 0;
  for (const auto& [direction, step] : kSteps) {
    const double response = sixfold_response(luma, x, y, step);
    if (direction == settings.direction) return with_polarity(response, settings.polarity) / 6;
    sum += response;
    strongest = std::max(strongest, with_polarity(response, settings.polarity));
  }
  return (settings.direction == Direction::all ? strongest
                                               : with_polarity(sum / 4, settings.polarity)) /
         6;
}

}  // namespace

template <>
Expectation define(const LinesSettings& settings, const Picture& picture, std::any& /*history*/) {
  const Signal luma = extended_luma(picture, 1, settings.border);
  const Signal strength = make_grid(luma.width() - 2, luma.height() - 2, [&](int x, int y) {
    return strength_at(luma, x + 1, y + 1, settings);
  });
  return draw_response(picture, strength,
                       {settings.drawing.scale, settings.drawing.threshold,
                        settings.drawing.colormap, settings.drawing.scale == 1});
}

template <>
FilterCases cases_of<LinesSettings>() {
  using S = LinesSettings;
  using enum Direction;
  static constexpr std::array kDirections{horizontal, vertical, rising, falling, all, mean};
  static constexpr std::array kPolarities{Polarity::bright, Polarity::dark, Polarity::both};
  FilterCases cases{
      .name = "lines",
      .typical = {S{},
                  S{.direction = rising, .polarity = Polarity::dark, .drawing = {.scale = 1.7}},
                  S{.direction = mean, .drawing = {.threshold = 0.1}},
                  S{.polarity = Polarity::bright, .drawing = {.colormap = Colormap::brewer}}},
      .widest = S{},
      .keeps_flat_frames = false,
      .random = [](Dice& dice) -> Settings {
        return with_random_drawing(S{dice.pick(kDirections), dice.pick(kPolarities)}, dice);
      }};
  for (const Direction direction : kDirections) {
    for (const Polarity polarity : kPolarities) cases.limits.emplace_back(S{direction, polarity});
  }
  add_drawing_limits(S{}, cases.limits);
  return cases;
}

}  // namespace cufilters::test
