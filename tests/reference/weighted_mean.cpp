// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/weighted_mean.h"

#include <algorithm>
#include <numeric>

namespace cufilters::test {

std::optional<Signal> alpha_weights(SampleWeights weights, const Picture& picture) {
  if (weights != SampleWeights::alpha || !picture.components.contains(Component::alpha))
    return std::nullopt;
  const double opaque = picture.info.format->max_value();
  return transformed(picture.components.at(Component::alpha),
                     [&](int alpha) { return alpha / opaque; });
}

Grid<Allowed> weighted_mean(const ComponentView& view, const Signal& pixel_weights,
                            const Taps& taps_x, const Taps& taps_y, int tolerance) {
  const int width = view.samples.width();
  const int height = view.samples.height();
  const Signal weights = make_grid(width, height, [&](int x, int y) {
    double sum = 0;
    for (int row = y * view.step_y; row < (y + 1) * view.step_y; ++row) {
      for (int column = x * view.step_x; column < (x + 1) * view.step_x; ++column) {
        sum += pixel_weights.at(std::min(column, pixel_weights.width() - 1),
                                std::min(row, pixel_weights.height() - 1));
      }
    }
    return sum / (view.step_x * view.step_y);
  });
  const Signal products = make_grid(
      width, height, [&](int x, int y) { return weights.at(x, y) * view.samples.at(x, y); });

  const Signal sums = correlated(products, taps_x, taps_y, {view.outside.border, 0});
  const Signal counts = correlated(weights, taps_x, taps_y, {view.outside.border, 0});
  const double full = std::accumulate(taps_x.begin(), taps_x.end(), 0.0) *
                      std::accumulate(taps_y.begin(), taps_y.end(), 0.0);
  return make_grid(width, height, [&](int x, int y) -> Allowed {
    if (counts.at(x, y) == 0) return exactly(static_cast<int>(view.samples.at(x, y)));
    if (counts.at(x, y) < full / 16) return {0, view.max_value};
    const double mean = sums.at(x, y) / counts.at(x, y);
    return rounded(mean, mean, tolerance, 0, view.max_value);
  });
}

}  // namespace cufilters::test
