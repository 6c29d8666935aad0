// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

#include "tests/filters/filter.h"
#include "tests/reference/luma.h"

namespace cufilters::test {
namespace {

/// Scores closer than this share of the best cannot be told apart in doubles.
constexpr long double kOtsuTie = 1e-13L;

/// The lowest and the highest level that may be Otsu's. They differ only at a tie.
std::pair<double, double> otsu_levels(const Signal& luma, int black) {
  std::vector<double> sorted = luma.values();
  std::sort(sorted.begin(), sorted.end());
  if (sorted.front() == sorted.back()) return {black, black};

  const long double total = std::accumulate(sorted.begin(), sorted.end(), 0.0L);
  std::vector<long double> scores(sorted.size());  // of a split after each sample
  long double sum = 0;
  for (std::size_t last = 0; last + 1 < sorted.size(); ++last) {
    sum += sorted[last];
    if (sorted[last] == sorted[last + 1]) continue;
    const auto below = static_cast<long double>(last + 1);
    const long double above = static_cast<long double>(sorted.size()) - below;
    const long double distance = sum / below - (total - sum) / above;
    scores[last] = below * above * distance * distance;
  }
  const long double best = *std::max_element(scores.begin(), scores.end());
  std::vector<double> levels;
  for (std::size_t last = 0; last < sorted.size(); ++last) {
    if (scores[last] >= best * (1 - kOtsuTie)) levels.push_back(sorted[last]);
  }
  return {levels.front(), levels.back()};
}

Signal rounded_means(const Signal& luma, int radius, Outside outside) {
  const Taps ones(2 * radius + 1, 1.0);
  const bool only_inside = outside.border == Border::inside;
  if (only_inside) outside.black = 0;
  const auto counted = [&](int position, int size) {
    if (!only_inside) return 2 * radius + 1;
    return std::min(position + radius, size - 1) - std::max(position - radius, 0) + 1;
  };
  const Signal sums = correlated(luma, ones, ones, outside);
  return make_grid(luma.width(), luma.height(), [&](int x, int y) {
    return std::round(sums.at(x, y) / (counted(x, luma.width()) * counted(y, luma.height())));
  });
}

}  // namespace

template <>
Expectation define(const ThresholdSettings& settings, const Picture& picture,
                   std::any& /*history*/) {
  const VideoInfo& info = picture.info;
  const Signal luma = rounded_luma(picture);
  const auto drawn = [&](double value, double level) {
    return exactly((value > level) != settings.invert ? info.white() : info.black());
  };
  if (settings.method == ThresholdMethod::fixed) {
    const double level = code_value(settings.level, info);
    return in_gray(picture, transformed(luma, [&](double value) { return drawn(value, level); }));
  }
  if (settings.method == ThresholdMethod::otsu) {
    const std::pair<double, double> levels = otsu_levels(luma, info.black());
    return in_gray(picture, transformed(luma, [&](double value) {
                     return either(drawn(value, levels.first), drawn(value, levels.second));
                   }));
  }
  const Signal means = rounded_means(luma, settings.radius, outside_luma(picture, settings.border));
  const double offset = code_value(settings.offset, info);
  return in_gray(picture, make_grid(luma.width(), luma.height(), [&](int x, int y) {
                   return drawn(luma.at(x, y), means.at(x, y) - offset);
                 }));
}

template <>
FilterCases cases_of<ThresholdSettings>() {
  using S = ThresholdSettings;
  using enum ThresholdMethod;
  static constexpr std::array kMethods{fixed, otsu, adaptive};
  FilterCases cases{
      .name = "threshold",
      .typical = {S{}, S{.method = adaptive, .radius = 4},
                  S{.method = fixed, .level = 0.4, .invert = true}},
      .limits = {S{.invert = true}, S{.method = fixed, .level = 0}, S{.method = fixed, .level = 1},
                 S{.method = adaptive}, S{.method = adaptive, .radius = 1, .offset = 0},
                 S{.method = adaptive, .offset = -1}, S{.method = adaptive, .offset = 1},
                 S{.method = adaptive, .radius = 40, .offset = -0.02, .invert = true}},
      .widest = S{.method = adaptive, .radius = 1024},
      .neutral = {},
      .keeps_flat_frames = false,
      .shows_borders = 1,
      .random = [](Dice& dice) -> Settings {
        return S{.method = dice.pick(kMethods),
                 .level = dice.up_to(1),
                 .radius = dice.mostly_small(dice.one_in(4) ? 200 : 12),
                 .offset = dice.one_in(4) ? dice.up_to(2) - 1 : dice.up_to(0.1) - 0.05,
                 .invert = dice.one_in(3)};
      }};
  cases.borders.push_back(Border::inside);
  return cases;
}

}  // namespace cufilters::test
