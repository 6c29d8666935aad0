// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "tests/support/settings.h"

namespace cufilters::test {

/// The Laplacian of Gaussian is d(x) g(y) + g(x) d(y).
struct LaplacianTaps {
  Taps g;
  Taps d;
};

LaplacianTaps laplacian_taps(const LaplacianSettings& settings);

}  // namespace cufilters::test
