// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <map>
#include <vector>

#include "tests/reference/definitions.h"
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

Expectation define(const EnhanceSettings& settings, const Picture& picture,
                   std::optional<double>& peak) {
  const int margin = settings.passes + 1;
  std::map<Component, Signal> components;
  for (const auto& [component, plane] : picture.components) {
    if (component != Component::luma && !is_rgb(component)) continue;
    const Outside outside{settings.border, static_cast<double>(picture.info.black_of(component))};
    components.emplace(component, extended(to_signal(plane), margin, margin, outside));
  }

  const Signal edges = edge_map(components, settings.passes);
  const double own = *std::max_element(edges.values().begin(), edges.values().end());
  const double used = peak ? settings.stability * *peak + (1 - settings.stability) * own : own;
  peak = used;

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

}  // namespace cufilters::test
