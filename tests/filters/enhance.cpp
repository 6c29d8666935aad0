// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <map>
#include <vector>

#include "tests/filters/filter.h"
#include "tests/reference/gradient.h"

namespace cufilters::test {
namespace {

constexpr double kEdgeTolerance = 0.004;

double four_neighbours(const Signal& signal, int x, int y) {
  return signal.at(x - 1, y) + signal.at(x + 1, y) + signal.at(x, y - 1) + signal.at(x, y + 1);
}

/// E. The gradient and each pass use up one sample of the components' margin.
Signal edge_map(const std::map<Component, Signal>& components, int passes) {
  std::vector<Signal> gradients;
  gradients.reserve(components.size());
  for (const auto& [component, signal] : components) {
    gradients.push_back(gradient_strength(signal, Gradient::magnitude));
  }
  Signal edges = make_grid(gradients[0].width(), gradients[0].height(), [&](int x, int y) {
    double sum = 0;
    for (const Signal& gradient : gradients) sum += gradient.at(x, y);
    return sum / static_cast<double>(gradients.size());
  });
  for (int pass = 0; pass < passes; ++pass) {
    edges = make_grid(edges.width() - 2, edges.height() - 2, [&](int x, int y) {
      return (edges.at(x + 1, y + 1) + four_neighbours(edges, x + 1, y + 1)) / 5;
    });
  }
  return edges;
}

double blend(const EnhanceSettings& settings, double edge, double centre, double neighbours) {
  double weight = edge >= settings.threshold ? 1 : 0;
  if (settings.softness > 0) {
    weight = std::clamp((edge - settings.threshold) / settings.softness + 0.5, 0.0, 1.0);
  }
  const double sharp = centre + settings.amount * (4 * centre - neighbours);
  const double smooth = centre + settings.denoise * ((centre + neighbours) / 5 - centre);
  return smooth + weight * (sharp - smooth);
}

}  // namespace

template <>
Expectation define(const EnhanceSettings& settings, const Picture& picture, std::any& history) {
  const int margin = settings.passes + 1;
  std::map<Component, Signal> components;
  for (const auto& [component, plane] : picture.components) {
    if (component != Component::luma && !is_rgb(component)) continue;
    const Outside outside{settings.border, static_cast<double>(picture.info.black_of(component))};
    components.emplace(component, extended(to_signal(plane), margin, margin, outside));
  }

  const Signal edges = edge_map(components, settings.passes);
  const double own = *std::max_element(edges.values().begin(), edges.values().end());
  const double* peak = std::any_cast<double>(&history);  // the M that the picture before used
  const double used =
      peak != nullptr ? settings.stability * *peak + (1 - settings.stability) * own : own;
  history = used;

  Expectation expectation = unchanged(picture);
  for (const auto& entry : components) {
    const Signal& signal = entry.second;
    expectation.at(entry.first) = make_grid(edges.width(), edges.height(), [&](int x, int y) {
      const double edge = used == 0 ? 0 : edges.at(x, y) / used;
      const double centre = signal.at(x + margin, y + margin);
      const double neighbours = four_neighbours(signal, x + margin, y + margin);
      const double weaker = blend(settings, edge - kEdgeTolerance, centre, neighbours);
      const double stronger = blend(settings, edge + kEdgeTolerance, centre, neighbours);
      return rounded(std::min(weaker, stronger), std::max(weaker, stronger), 1, 0,
                     picture.info.format->max_value());
    });
  }
  return expectation;
}

template <>
FilterCases cases_of<EnhanceSettings>() {
  using S = EnhanceSettings;
  const S classic{.stability = 0, .threshold = 0.1176, .softness = 0, .amount = 1};
  FilterCases cases{
      .name = "enhance",
      // Noise is all edge, so only a high, wide ramp shows a wrong edge map in it.
      .typical = {S{}, S{.passes = 3, .threshold = 0.6, .softness = 0.8, .amount = 0.5}},
      .limits = {classic, S{.stability = 0}, S{.stability = 0.99}, S{.threshold = 0},
                 S{.threshold = 1}, S{.softness = 0}, S{.softness = 1e-300}, S{.softness = 1},
                 S{.threshold = 0, .softness = 0}, S{.threshold = 1, .softness = 0}, S{.amount = 0},
                 S{.amount = 4}, S{.denoise = 0}},
      .widest = S{.passes = 16, .threshold = 0.5, .softness = 1},
      .neutral = {S{.amount = 0, .denoise = 0}},
      .random = [](Dice& dice) -> Settings {
        return S{.passes = dice.between(0, 16),
                 .stability = dice.up_to(0.99),
                 .threshold = dice.up_to(1),
                 .softness = dice.one_in(4) ? 0 : dice.up_to(1),
                 .amount = dice.up_to(4),
                 .denoise = dice.up_to(1)};
      }};
  for (int passes = 0; passes <= 16; ++passes) {
    cases.limits.emplace_back(S{.passes = passes, .threshold = 0.5, .softness = 1, .amount = 1});
  }
  return cases;
}

}  // namespace cufilters::test
