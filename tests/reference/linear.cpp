// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/linear.h"

#include <cmath>
#include <numeric>
#include <optional>

namespace cufilters::test {
namespace {

/// Steps towards the frame, one fold or period at a time.
std::optional<int> position_shown(int position, int size, Border border) {
  const int last = size - 1;
  while (position < 0 || position > last) {
    const bool before = position < 0;
    switch (border) {
      case Border::replicate:
        return before ? 0 : last;
      case Border::mirror:
        if (size == 1) return 0;
        position = before ? -position : last - (position - last);
        break;
      case Border::reflect:
        position = before ? -position - 1 : size - (position - last);
        break;
      case Border::wrap:
        position += before ? size : -size;
        break;
      case Border::black:
      case Border::inside:
        return std::nullopt;
    }
  }
  return position;
}

std::vector<std::optional<int>> positions_shown(int size, int margin, Border border) {
  std::vector<std::optional<int>> positions;
  for (int position = -margin; position < size + margin; ++position) {
    positions.push_back(position_shown(position, size, border));
  }
  return positions;
}

int radius_of(const Taps& taps) {
  return static_cast<int>(taps.size() / 2);
}

Signal along_rows(const Signal& signal, const Taps& taps) {
  return make_grid(signal.width() - 2 * radius_of(taps), signal.height(), [&](int x, int y) {
    double sum = 0;
    for (const double tap : taps) sum += tap * signal.at(x++, y);
    return sum;
  });
}

Signal along_columns(const Signal& signal, const Taps& taps) {
  return make_grid(signal.width(), signal.height() - 2 * radius_of(taps), [&](int x, int y) {
    double sum = 0;
    for (const double tap : taps) sum += tap * signal.at(x, y++);
    return sum;
  });
}

}  // namespace

Taps gaussian_taps(double sigma, int radius) {
  Taps taps;
  for (int i = -radius; i <= radius; ++i) {
    taps.push_back(i == 0 ? 1 : std::exp(-i * i / (2 * sigma * sigma)));
  }
  const double sum = std::accumulate(taps.begin(), taps.end(), 0.0);
  for (double& tap : taps) tap /= sum;
  return taps;
}

Taps gaussian_taps(double sigma) {
  return gaussian_taps(sigma, static_cast<int>(std::ceil(4 * sigma)));
}

Signal to_signal(const Plane& plane) {
  return transformed(plane, [](int sample) { return static_cast<double>(sample); });
}

Signal extended(const Signal& signal, int margin_x, int margin_y, Outside outside) {
  const auto columns = positions_shown(signal.width(), margin_x, outside.border);
  const auto rows = positions_shown(signal.height(), margin_y, outside.border);
  return make_grid(signal.width() + 2 * margin_x, signal.height() + 2 * margin_y,
                   [&](int x, int y) {
                     const std::optional<int> column = columns[x];
                     const std::optional<int> row = rows[y];
                     return column && row ? signal.at(*column, *row) : outside.black;
                   });
}

Signal correlated(const Signal& signal, const Taps& taps_x, const Taps& taps_y) {
  return along_columns(along_rows(signal, taps_x), taps_y);
}

Signal correlated(const Signal& signal, const Taps& taps_x, const Taps& taps_y, Outside outside) {
  // Extending one axis at a time keeps a window of 2049 x 2049 cheap.
  const Signal rows = along_rows(extended(signal, radius_of(taps_x), 0, outside), taps_x);
  outside.black *= std::accumulate(taps_x.begin(), taps_x.end(), 0.0);
  return along_columns(extended(rows, 0, radius_of(taps_y), outside), taps_y);
}

}  // namespace cufilters::test
