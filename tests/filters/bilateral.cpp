// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/filters/filter.h"
#include "tests/reference/components.h"

namespace cufilters::test {
namespace {

struct DiscPlace {
  int dx;
  int dy;
  double sigmas;  // from the middle
};

std::vector<DiscPlace> disc_of(const ComponentView& view, int radius, double sigma) {
  const int rx = view.radius_x(radius);
  const int ry = view.radius_y(radius, kAsHorizontal);
  std::vector<DiscPlace> disc;
  for (int dy = -ry; dy <= ry; ++dy) {
    for (int dx = -rx; dx <= rx; ++dx) {
      if (dx * dx * ry * ry + dy * dy * rx * rx > rx * rx * ry * ry) continue;
      disc.push_back({dx, dy, std::hypot(dx * view.step_x, dy * view.step_y) / sigma});
    }
  }
  return disc;
}

/// The components whose differences weigh those of this one, each with a margin.
std::vector<Signal> guides_of(const ComponentView& view, const Picture& picture, int margin) {
  std::vector<Signal> guides;
  for (const auto& [component, plane] : picture.components) {
    if (is_rgb(view.component) ? is_rgb(component) : component == view.component) {
      guides.push_back(extended(to_signal(plane), margin, margin, view.outside));
    }
  }
  return guides;
}

}  // namespace

template <>
Expectation define(const BilateralSettings& settings, const Picture& picture,
                   std::any& /*history*/) {
  const int radius = settings.radius >= 0
                         ? settings.radius
                         : std::max(1, static_cast<int>(std::nearbyint(1.5 * settings.sigma)));
  if (settings.sigma == 0 || settings.sigma_color == 0 || radius == 0) return unchanged(picture);

  return filter_components(settings, picture, [&](const ComponentView& view) {
    const std::vector<DiscPlace> disc = disc_of(view, radius, settings.sigma);
    const std::vector<Signal> guides = guides_of(view, picture, radius);
    const Signal samples = extended(view.samples, radius, radius, view.outside);
    const double sigma_color = settings.sigma_color * view.max_value;
    return make_grid(view.samples.width(), view.samples.height(), [&](int column, int row) {
      const int x = column + radius;
      const int y = row + radius;
      double sum = 0;
      double weights = 0;
      for (const DiscPlace& place : disc) {
        double difference = 0;
        for (const Signal& guide : guides) {
          difference += std::abs(guide.at(x + place.dx, y + place.dy) - guide.at(x, y));
        }
        const double unlike = difference / sigma_color;
        const double weight = std::exp(-(place.sigmas * place.sigmas + unlike * unlike) / 2);
        sum += weight * samples.at(x + place.dx, y + place.dy);
        weights += weight;
      }
      return rounded(sum / weights, sum / weights, 1, 0, view.max_value);
    });
  });
}

template <>
FilterCases cases_of<BilateralSettings>() {
  using S = BilateralSettings;
  return {.name = "bilateral",
          // In noise, few neighbours count unless sigma-color is large.
          .typical = {S{}, S{.sigma = 1, .sigma_color = 0.6}},
          // 1.5 sigmas are 4.5 at a sigma of 3, which rounds down.
          .limits = {S{.sigma = 1e-300}, S{.sigma = 0.3, .sigma_color = 1}, S{.sigma = 3},
                     S{.sigma_color = 1e-300}, S{.sigma_color = 0.002}, S{.sigma_color = 1},
                     S{.sigma = 10, .sigma_color = 1, .radius = 1}, S{.sigma = 4, .radius = 5},
                     S{.sigma = 5, .sigma_color = 0.3}, S{.sigma = 10, .sigma_color = 1}},
          .widest = S{.sigma = 10, .sigma_color = 1, .radius = 15},
          .neutral = {S{.sigma = 0}, S{.sigma_color = 0}, S{.radius = 0}},
          .random = [](Dice& dice) -> Settings {
            const bool by_sigma = dice.one_in(2);
            return S{.sigma = dice.up_to(by_sigma ? 3 : 10),
                     .sigma_color = dice.up_to(dice.one_in(2) ? 1 : 0.2),
                     .radius = by_sigma ? -1 : dice.mostly_small(dice.one_in(8) ? 15 : 5)};
          }};
}

}  // namespace cufilters::test
