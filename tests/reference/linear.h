// SPDX-License-Identifier: LGPL-2.1-or-later
// Borders and linear filters, in double precision.
#pragma once

#include <vector>

#include "core/frame/border.h"
#include "tests/support/picture.h"
#include "tests/support/settings.h"

namespace cufilters::test {

using Signal = Grid<double>;

/// They sum to 1.
Taps gaussian_taps(double sigma, int radius);
/// Out to 4 sigma.
Taps gaussian_taps(double sigma);

Signal to_signal(const Plane& plane);

/// What lies beyond a signal. `black` is used by the borders that repeat no sample.
struct Outside {
  Border border;
  double black;
};

/// The signal with a margin on either side.
Signal extended(const Signal& signal, int margin_x, int margin_y, Outside outside);

/// Correlates along rows and columns wherever the taps fit, so the result is smaller.
Signal correlated(const Signal& signal, const Taps& taps_x, const Taps& taps_y);

/// The same at every sample, reaching outside where it must.
Signal correlated(const Signal& signal, const Taps& taps_x, const Taps& taps_y, Outside outside);

}  // namespace cufilters::test
