// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/laplacian.h"

#include <algorithm>
#include <cmath>

#include "tests/reference/linear.h"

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

}  // namespace cufilters::test
