// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/laplacian.h"

#include <algorithm>
#include <cmath>

#include "tests/reference/definitions.h"
#include "tests/reference/detector.h"

namespace cufilters::test {

LaplacianTaps laplacian_taps(const LaplacianSettings& settings) {
  const double sigma = settings.sigma;
  const int radius =
      settings.radius < 0 ? static_cast<int>(std::ceil(4 * sigma)) : std::max(1, settings.radius);
  const Taps g = gaussian_taps(sigma, radius);
  double m = 0;
  for (int i = -radius; i <= radius; ++i) m += i * i * g[radius + i];
  Taps d;
  for (int i = -radius; i <= radius; ++i) d.push_back((i * i - m) * g[radius + i] / sigma / sigma);
  return {g, d};
}

Expectation define(const LaplacianSettings& settings, const Picture& picture) {
  const auto [g, d] = laplacian_taps(settings);
  const Signal luma = extended_luma(picture, static_cast<int>(g.size() / 2), settings.border);
  const Signal along_x = correlated(luma, d, g);
  const Signal along_y = correlated(luma, g, d);
  const Signal response = make_grid(along_x.width(), along_x.height(), [&](int x, int y) {
    return along_x.at(x, y) + along_y.at(x, y);
  });
  return draw_response(picture, response,
                       {.scale = settings.scale,
                        .threshold = settings.threshold,
                        .colormap = settings.colormap,
                        .with_sign = settings.output == LaplacianOutput::with_sign});
}

}  // namespace cufilters::test
