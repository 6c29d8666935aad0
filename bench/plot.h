// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <string>
#include <vector>

#include "bench/bench.h"

namespace cufilters::bench {

struct Point {
  int radius;
  Microseconds time;
};

struct Curve {
  std::string name;
  std::vector<Point> points;  // by rising radius
};

/// Time against radius, both on logarithmic scales. The first curve stands out, and spans the
/// radii.
std::string plot_as_svg(const std::string& title, const std::vector<Curve>& curves);

}  // namespace cufilters::bench
