// SPDX-License-Identifier: LGPL-2.1-or-later
// The blur is defined only within 1. So this finds the pixels that are edges after any such blur,
// and those that may be, and leaves open only the difference. Without a blur the two are the same.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "tests/filters/filter.h"
#include "tests/reference/luma.h"

namespace cufilters::test {
namespace {

struct Span {
  double least = 0;
  double most = 0;
};

/// A gradient's strength, squared in l2, and the directions that it may have.
struct Slope {
  Span strength;
  bool horizontal = false;
  bool vertical = false;
  bool falling = false;  // towards the bottom right
  bool rising = false;
};

Slope slope_of(double gx, double gy, double doubt, GradientNorm norm) {
  const Span x{std::max(0.0, std::abs(gx) - doubt), std::abs(gx) + doubt};
  const Span y{std::max(0.0, std::abs(gy) - doubt), std::abs(gy) + doubt};
  const auto strength = [&](double a, double b) {
    return norm == GradientNorm::l1 ? a + b : a * a + b * b;
  };
  const bool diagonal = 32768 * y.most >= 13573 * x.least && 32768 * y.least <= 79109 * x.most;
  const bool any_sign = x.least == 0 || y.least == 0;
  return {.strength = {strength(x.least, y.least), strength(x.most, y.most)},
          .horizontal = 32768 * y.least<13573 * x.most, .vertical = 32768 * y.most> 79109 * x.least,
          .falling = diagonal && (any_sign || gx * gy > 0),
          .rising = diagonal && (any_sign || gx * gy < 0)};
}

Grid<Slope> slopes_of(const CannySettings& settings, const Picture& picture) {
  const Outside outside = outside_luma(picture, settings.border);
  const Taps bell = gaussian_taps(settings.sigma);
  const Signal blurred = transformed(correlated(rounded_luma(picture), bell, bell, outside),
                                     [](double value) { return std::floor(value + 0.5); });
  const Signal gx = correlated(blurred, {-1, 0, 1}, {1, 2, 1}, outside);
  const Signal gy = correlated(blurred, {1, 2, 1}, {-1, 0, 1}, outside);
  const double doubt = settings.sigma > 0 ? 8 : 0;  // 1, times a mask's weights
  return make_grid(gx.width(), gx.height(), [&](int x, int y) {
    return slope_of(gx.at(x, y), gy.at(x, y), doubt, settings.norm);
  });
}

template <typename Value>
bool lies_in(const Grid<Value>& grid, int x, int y) {
  return x >= 0 && x < grid.width() && y >= 0 && y < grid.height();
}

enum class Certainty { sure, possible };

double rival_at(const Grid<Slope>& slopes, int x, int y, Certainty certainty) {
  const Span strength = lies_in(slopes, x, y) ? slopes.at(x, y).strength : Span{};
  return certainty == Certainty::sure ? strength.most : strength.least;
}

/// The strength of each pixel that is a maximum along its gradient, and 0 elsewhere.
Signal ridges_of(const Grid<Slope>& slopes, Certainty certainty) {
  const bool sure = certainty == Certainty::sure;
  const auto rival = [&](int x, int y) { return rival_at(slopes, x, y, certainty); };
  return make_grid(slopes.width(), slopes.height(), [&](int x, int y) {
    const Slope& slope = slopes.at(x, y);
    const double own = sure ? slope.strength.least : slope.strength.most;
    bool wins_once = false;
    bool loses_once = false;
    const auto note = [&](bool wins) { (wins ? wins_once : loses_once) = true; };
    if (slope.horizontal) note(own > rival(x - 1, y) && own >= rival(x + 1, y));
    if (slope.vertical) note(own > rival(x, y - 1) && own >= rival(x, y + 1));
    if (slope.falling) note(own > rival(x - 1, y - 1) && own > rival(x + 1, y + 1));
    if (slope.rising) note(own > rival(x + 1, y - 1) && own > rival(x - 1, y + 1));
    return (sure ? !loses_once : wins_once) ? own : 0;
  });
}

/// 1 for each pixel above `low` that is joined by such pixels to one above `high`.
Plane followed(const Signal& ridges, double low, double high) {
  Plane edges(ridges.width(), ridges.height());
  std::vector<std::pair<int, int>> waiting;
  const auto reach = [&](int x, int y, double level) {
    if (!lies_in(ridges, x, y) || edges.at(x, y) == 1 || ridges.at(x, y) <= level) return;
    edges.at(x, y) = 1;
    waiting.emplace_back(x, y);
  };
  for (int y = 0; y < ridges.height(); ++y) {
    for (int x = 0; x < ridges.width(); ++x) reach(x, y, high);
  }
  while (!waiting.empty()) {
    const auto [x, y] = waiting.back();
    waiting.pop_back();
    for (int around = 0; around < 9; ++around) reach(x + around % 3 - 1, y + around / 3 - 1, low);
  }
  return edges;
}

}  // namespace

template <>
Expectation define(const CannySettings& settings, const Picture& picture, std::any& /*history*/) {
  const VideoInfo& info = picture.info;
  const auto level = [&](double share) {
    const double value = code_value(share, info);
    return settings.norm == GradientNorm::l1 ? value : value * value;
  };
  const double low = level(std::min(settings.low, settings.high));
  const double high = level(std::max(settings.low, settings.high));
  const Grid<Slope> slopes = slopes_of(settings, picture);
  const Plane sure = followed(ridges_of(slopes, Certainty::sure), low, high);
  const Plane possible =
      settings.sigma > 0 ? followed(ridges_of(slopes, Certainty::possible), low, high) : sure;
  const auto drawn = [&](int edge) { return exactly(edge == 1 ? info.white() : info.black()); };
  return in_gray(picture, make_grid(sure.width(), sure.height(), [&](int x, int y) {
                   return either(drawn(sure.at(x, y)), drawn(possible.at(x, y)));
                 }));
}

template <>
FilterCases cases_of<CannySettings>() {
  using S = CannySettings;
  static constexpr std::array kNorms{GradientNorm::l2, GradientNorm::l1};
  return {
      .name = "canny",
      // The second leaves most of the maxima of noise weak, and the third those of a photograph.
      .typical = {S{}, S{.low = 0.8, .high = 2.4, .sigma = 0},
                  S{.low = 0.08, .high = 0.8, .sigma = 0, .norm = GradientNorm::l1}},
      .limits = {S{.low = 0, .high = 0, .sigma = 0}, S{.low = 0, .high = 8, .sigma = 0},
                 S{.low = 8, .high = 8, .sigma = 0}, S{.low = 0.6, .high = 0.1, .sigma = 0},
                 S{.low = 2, .high = 4, .sigma = 0},
                 S{.low = 4, .high = 4, .sigma = 0, .norm = GradientNorm::l1},
                 S{.low = 8, .high = 0, .sigma = 0, .norm = GradientNorm::l1}, S{.sigma = 1e-300},
                 S{.sigma = 0.5}, S{.low = 0.01, .high = 0.03, .sigma = 8}},
      .widest = S{.low = 0, .high = 0.01, .sigma = 8},
      .neutral = {},
      .keeps_flat_frames = false,
      .shows_borders = 1,
      .random = [](Dice& dice) -> Settings {
        const double sigma = dice.one_in(3) ? dice.up_to(dice.one_in(4) ? 8 : 2) : 0;
        const double strongest = 4 / (1 + 3 * sigma * sigma);  // about, in noise
        return S{.low = dice.up_to(strongest / 2),
                 .high = dice.up_to(strongest),
                 .sigma = sigma,
                 .norm = dice.pick(kNorms)};
      }};
}

}  // namespace cufilters::test
