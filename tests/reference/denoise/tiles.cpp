// SPDX-License-Identifier: LGPL-2.1-or-later
#include <numeric>

#include "tests/reference/denoise/denoise.h"

namespace cufilters::test::denoise {
namespace {

constexpr Spectrum kBasis{{{8, 8, 8, 8, 8, 8, 8, 8},
                           {12, 10, 6, 3, -3, -6, -10, -12},
                           {8, 4, -4, -8, -8, -4, 4, 8},
                           {10, -3, -12, -6, 6, 12, 3, -10},
                           {8, -8, -8, 8, 8, -8, -8, 8},
                           {6, -12, 3, 10, -10, -3, 12, -6},
                           {4, -8, 8, -4, -4, 8, -8, 4},
                           {3, -6, 10, -12, 12, -10, 6, -3}}};
constexpr std::array<Vector, 4> kLattices{{{0, 0}, {2, 2}, {1, 3}, {3, 1}}};
constexpr std::array kWindow{5, 7, 9, 11, 11, 9, 7, 5};

Spectrum transposed(const Spectrum& matrix) {
  Spectrum result{};
  for (int i = 0; i < 64; ++i) result[i % 8][i / 8] = matrix[i / 8][i % 8];
  return result;
}

Spectrum product(const Spectrum& left, const Spectrum& right) {
  Spectrum result{};
  for (int i = 0; i < 64; ++i) {
    for (int k = 0; k < 8; ++k) result[i / 8][i % 8] += left[i / 8][k] * right[k][i % 8];
  }
  return result;
}

int reflected(int place, int size) {
  while (place < 0 || place >= size) place = place < 0 ? -1 - place : 2 * size - 1 - place;
  return place;
}

float sum_around(const Grid<float>& grid, int u, int v) {
  const auto column = [&](int x) {
    return nearest(grid, x, v - 1) + nearest(grid, x, v) + nearest(grid, x, v + 1);
  };
  return column(u - 1) + column(u) + column(u + 1);
}

float sum_by_columns(const Grid<float>& grid) {
  float total = 0;
  for (int u = 0; u < 8; ++u) {
    float column = 0;
    for (int v = 0; v < 8; ++v) column += grid.at(u, v);
    total += column;
  }
  return total;
}

Grid<float> energies_of(const Spectrum& spectrum, const Noise& noise) {
  return make_grid(8, 8, [&](int u, int v) {
    const auto coefficient = static_cast<float>(spectrum[v][u]);
    return coefficient * coefficient * (1 / (noise.spectrum.at(u, v) * basis_length_squared(u, v)));
  });
}

/// With logarithms that are straight between the powers of two.
float rough_quotient(float dividend, float divisor) {
  const auto logarithm = [](double value) {
    return std::logb(value) + std::scalbn(value, -std::ilogb(value)) - 1;
  };
  const double power = logarithm(dividend) - logarithm(divisor);
  return static_cast<float>(std::exp2(std::floor(power)) * (1 + power - std::floor(power)));
}

/// `part_of(spectrum, column, row, lattice)` gives the part of each frequency of `values` that is
/// taken off the picture.
template <typename PartOf>
Plane corrected(const Plane& picture, const Plane& values, int lattices, PartOf part_of) {
  const int width = picture.width();
  const int height = picture.height();
  Grid<std::int64_t> sums(width, height);
  const auto add_tile = [&](int column, int row, int lattice) {
    const int left = 4 * column - 4 - kLattices[lattice].x;
    const int top = 4 * row - 4 - kLattices[lattice].y;
    if (left >= width || top >= height) return;
    Spectrum tile{};
    for (int i = 0; i < 64; ++i) {
      tile[i / 8][i % 8] =
          values.at(reflected(left + i % 8, width), reflected(top + i / 8, height));
    }
    tile = spectrum_of(tile);
    const Grid<float> parts = part_of(tile, column, row, lattice);
    for (int i = 0; i < 64; ++i) {
      const float part = static_cast<float>(tile[i / 8][i % 8]) * parts.at(i % 8, i / 8);
      tile[i / 8][i % 8] = std::lrint(part * (1024 / basis_length_squared(i % 8, i / 8)));
    }
    tile = product(product(transposed(kBasis), tile), kBasis);
    for (int y = std::max(top, 0); y < std::min(top + 8, height); ++y) {
      for (int x = std::max(left, 0); x < std::min(left + 8, width); ++x) {
        sums.at(x, y) +=
            floor_divided(tile[y - top][x - left], 512) * kWindow[x - left] * kWindow[y - top];
      }
    }
  };
  for (int lattice = 0; lattice < lattices; ++lattice) {
    for (int row = 0; row <= height / 4 + 2; ++row) {
      for (int column = 0; column <= width / 4 + 2; ++column) add_tile(column, row, lattice);
    }
  }
  return make_grid(width, height, [&](int x, int y) {
    return picture.at(x, y) - divided(sums.at(x, y), 512 * lattices);
  });
}

}  // namespace

Spectrum spectrum_of(const Spectrum& values) {
  return product(product(kBasis, values), transposed(kBasis));
}

float basis_length_squared(int u, int v) {
  static const Spectrum lengths = product(kBasis, transposed(kBasis));
  return static_cast<float>(lengths[u][u] * lengths[v][v]);
}

Grid<float> whole_shares(const Plane& plane) {
  return {(plane.width() + 7) / 4, (plane.height() + 7) / 4, 1};
}

Mean merged(const Plane& picture, const Mean& past, const Noise& noise, int lattices) {
  Grid<float> shares = past.shares;
  const auto part_of = [&](const Spectrum& spectrum, int column, int row, int lattice) {
    const Grid<float> energies = energies_of(spectrum, noise);
    const float most = 1 / (1 + nearest(past.shares, column, row));
    const float unit = most / noise.variances.at(column, row);
    const float of_tile = 1 + std::max(sum_by_columns(energies) * unit - 84, 0.0F) * 0.018F;
    Grid<float> kept = make_grid(8, 8, [&](int u, int v) {
      const float doubt = sum_around(energies, u, v) * (unit * 0.075F) + (of_tile - 23 * 0.075F);
      return rough_quotient(most, std::max(doubt, of_tile));
    });
    const float sum = std::accumulate(kept.values().begin(), kept.values().end(), 0.0F);
    if (lattice == 0) shares.at(column, row) = 1 - sum / 64;
    return kept;
  };
  const Plane change = make_grid(picture.width(), picture.height(), [&](int x, int y) {
    return picture.at(x, y) - past.plane.at(x, y);
  });
  const Plane mean = corrected(picture, change, lattices, part_of);
  return {transformed(mean, [](int value) { return std::clamp(value, 0, 65535); }), shares};
}

Plane shrunk(const Mean& mean, const Noise& noise, int lattices) {
  const auto part_of = [&](const Spectrum& spectrum, int column, int row, int /*lattice*/) {
    const float left =
        noise.variances.at(column, row) * (nearest(mean.shares, column, row) + 0.05F);
    Grid<float> energies = transformed(energies_of(spectrum, noise),
                                       [&](float energy) { return std::min(energy, 30 * left); });
    energies.at(0, 0) = 0;
    const float threshold = 1.22F - sum_by_columns(energies) * (1 / left * 0.0006F);
    return make_grid(8, 8, [&](int u, int v) {
      const float evidence =
          (4 * energies.at(u, v) + sum_around(energies, u, v)) * (1 / left * 0.0128F);
      return u + v == 0 ? 0 : std::clamp(threshold - evidence, 0.0F, 1.0F);
    });
  };
  return corrected(mean.plane, mean.plane, lattices, part_of);
}

}  // namespace cufilters::test::denoise
