// SPDX-License-Identifier: LGPL-2.1-or-later
// cudenoise's steps on whole planes, one sample at a time. One wrong bit in a recursive filter
// grows, so these are exact: floats are added in the order that core/ops/portable lays down.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "tests/support/picture.h"

namespace cufilters::test::denoise {

template <typename Value>
const Value& nearest(const Grid<Value>& grid, int x, int y) {
  return grid.at(std::clamp(x, 0, grid.width() - 1), std::clamp(y, 0, grid.height() - 1));
}

inline int floor_divided(std::int64_t value, std::int64_t divisor) {
  return static_cast<int>(std::floor(static_cast<double>(value) / static_cast<double>(divisor)));
}

/// Halves go up.
inline int divided(std::int64_t value, std::int64_t divisor) {
  return floor_divided(2 * value + divisor, 2 * divisor);
}

// motion.cpp

struct Vector {
  int x = 0;
  int y = 0;
};
using Field = Grid<Vector>;

/// The pixels for each sample of a plane.
struct Sampling {
  int x;
  int y;
};

/// A running mean, and for each tile the share of the noise that is left in it.
struct Mean {
  Plane plane;
  Grid<float> shares;
};

Plane halved(const Plane& plane);
/// In 16ths of a pixel, for each 8x8 of the picture.
Field motion_between(const Plane& picture, const Plane& past, int quality);
Mean moved(const Mean& mean, const Field& field, Sampling sampling, bool overlapping);

// tiles.cpp

using Spectrum = std::array<std::array<std::int64_t, 8>, 8>;

/// The products of 8x8 values with the basis pictures.
Spectrum spectrum_of(const Spectrum& values);
float basis_length_squared(int u, int v);

/// What the filters take the noise to be.
struct Noise {
  Grid<float> variances;  // of each tile
  Grid<float> spectrum;
};

/// The shares of a mean of one frame.
Grid<float> whole_shares(const Plane& plane);
Mean merged(const Plane& picture, const Mean& past, const Noise& noise, int lattices);
/// Not yet limited to 16 bits.
Plane shrunk(const Mean& mean, const Noise& noise, int lattices);

// noise.cpp

struct Observed {
  const Plane& picture;
  const Plane& quartered_luma;
  Sampling sampling;
  float flat;  // the variance of a blank tile, at most
  const Mean* past = nullptr;
  const Field* field = nullptr;
};

struct Model {
  std::array<float, 8> curve{};
  std::array<float, 16> bands{};
  int age = 0;
};

bool is_cut(const Observed& luma);
/// `last` is null where there is no past.
Model measured(const Observed& observed, const Model* last);
/// `given` is negative to use the model.
Noise noise_of(const Observed& observed, const Model& model, float given, float factor);

}  // namespace cufilters::test::denoise
