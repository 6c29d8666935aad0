// SPDX-License-Identifier: LGPL-2.1-or-later
#include <numbers>
#include <vector>

#include "tests/reference/denoise/denoise.h"

namespace cufilters::test::denoise {
namespace {

/// A pair of pictures, with vectors in 32nds of their pixels.
struct Pair {
  Plane picture;
  Plane past;

  int residual(int x, int y, Vector vector) const {
    const int whole_x = floor_divided(vector.x, 32);
    const int whole_y = floor_divided(vector.y, 32);
    int sum = 0;
    for (const int row : {whole_y, whole_y + 1}) {
      for (const int column : {whole_x, whole_x + 1}) {
        sum += (32 - std::abs(32 * column - vector.x)) * (32 - std::abs(32 * row - vector.y)) *
               nearest(past, x + column, y + row);
      }
    }
    return nearest(picture, x, y) - divided(sum, 1024);
  }
};

struct Candidate {
  Vector vector;
  float bias;
};

Vector best_of(const std::vector<Candidate>& candidates, const Pair& pair, int column, int row) {
  std::vector<float> errors;
  for (const auto& [vector, bias] : candidates) {
    int error = 0;
    for (int y = 4 * row - 2; y < 4 * row + 6; ++y) {
      for (int x = 4 * column - 2; x < 4 * column + 6; ++x) {
        error += std::abs(pair.residual(x, y, vector));
      }
    }
    errors.push_back(static_cast<float>(error) * bias);
  }
  return candidates[std::min_element(errors.begin(), errors.end()) - errors.begin()].vector;
}

/// In pixels, over a square of 8 or 16.
std::array<float, 2> lucas_kanade(const Pair& pair, int left, int top, int side, Vector vector) {
  // The products of gradient x, gradient y and residual, for each column of an 8x8.
  std::array<std::array<std::array<float, 8>, 3>, 3> columns{};
  for (int index = 0; index < side * side; ++index) {
    const int x = left + index / 64 % 2 * 8 + index % 8;
    const int y = top + index / 128 * 8 + index / 8 % 8;
    const int from_x = x + divided(vector.x, 32);
    const int from_y = y + divided(vector.y, 32);
    const std::array terms{
        nearest(pair.past, from_x + 1, from_y) - nearest(pair.past, from_x - 1, from_y),
        nearest(pair.past, from_x, from_y + 1) - nearest(pair.past, from_x, from_y - 1),
        pair.residual(x, y, vector)};
    for (int i = 0; i < 3; ++i) {
      for (int j = i; j < 3; ++j) {
        columns[i][j][index % 8] += static_cast<float>(terms[i]) * static_cast<float>(terms[j]);
      }
    }
  }
  const auto sum = [&](int i, int j) {
    std::array<float, 8> parts = columns[i][j];
    for (const int half : {4, 2, 1}) {
      for (int k = 0; k < half; ++k) parts[k] += parts[k + half];
    }
    return parts[0];
  };
  const float damping = sum(2, 2) * 0.3F + 1;
  const float xx = sum(0, 0) + damping;
  const float yy = sum(1, 1) + damping;
  const float scale = 2 / std::max(xx * yy - sum(0, 1) * sum(0, 1), 1.0F);
  return {std::clamp((yy * sum(0, 2) - sum(0, 1) * sum(1, 2)) * scale, -1.0F, 1.0F),
          std::clamp((xx * sum(1, 2) - sum(0, 1) * sum(0, 2)) * scale, -1.0F, 1.0F)};
}

Vector stepped(Vector vector, std::array<float, 2> step, float pixel) {
  return {vector.x + static_cast<int>(std::lrint(step[0] * pixel)),
          vector.y + static_cast<int>(std::lrint(step[1] * pixel))};
}

std::vector<Candidate> candidates_from(const Field& coarser, int column, int row) {
  Vector sum;
  for (const int y : {row - 1, row, row, row + 1}) {
    for (const int x : {column - 1, column, column, column + 1}) {
      sum.x += nearest(coarser, x / 2, y / 2).x;
      sum.y += nearest(coarser, x / 2, y / 2).y;
    }
  }
  std::vector<Candidate> candidates{{{divided(sum.x, 8), divided(sum.y, 8)}, 1}, {{}, 1}};
  for (const Vector away : {Vector{-2, 0}, {2, 0}, {0, -2}, {0, 2}}) {
    const Vector coarse = nearest(coarser, column / 2 + away.x, row / 2 + away.y);
    candidates.push_back({{2 * coarse.x, 2 * coarse.y}, 1.05F});
  }
  return candidates;
}

Field tracked(const Pair& pair, const Field* coarser, int steps, bool compares) {
  return make_grid((pair.past.width() + 3) / 4, (pair.past.height() + 3) / 4, [&](int x, int y) {
    Vector vector;
    if (coarser != nullptr) {
      const std::vector<Candidate> candidates = candidates_from(*coarser, x, y);
      vector = compares ? best_of(candidates, pair, x, y) : candidates.front().vector;
    }
    for (int step = 0; step < steps; ++step) {
      vector = stepped(vector, lucas_kanade(pair, 4 * x - 2, 4 * y - 2, 8, vector), 32);
    }
    return vector;
  });
}

Vector median_of_medians(const Field& field, int x, int y, int step) {
  const auto of = [&](int Vector::*part) {
    std::array<int, 3> rows{};
    for (int row = 0; row < 3; ++row) {
      std::array<int, 3> values{};
      for (int k = 0; k < 3; ++k) {
        values[k] = nearest(field, x + (k - 1) * step, y + (row - 1) * step).*part;
      }
      std::sort(values.begin(), values.end());
      rows[row] = values[1];
    }
    std::sort(rows.begin(), rows.end());
    return rows[1];
  };
  return {of(&Vector::x), of(&Vector::y)};
}

Field polished(const Field& field, const Pair& full, const Pair& half) {
  return make_grid(field.width(), field.height(), [&](int x, int y) {
    const Vector chosen = best_of({{{}, 1},
                                   {median_of_medians(field, x, y, 3), 1.01F},
                                   {median_of_medians(field, x, y, 1), 1.02F},
                                   {field.at(x, y), 1.035F}},
                                  half, x, y);
    const Vector doubled{2 * chosen.x, 2 * chosen.y};
    return stepped(chosen, lucas_kanade(full, 8 * x - 4, 8 * y - 4, 16, doubled), 16);
  });
}

/// Three lobes of Lanczos's kernel in 64ths, for each 16th of a pixel.
Grid<int> interpolation_taps() {
  const auto sinc = [](double x) {
    return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x);
  };
  return make_grid(6, 16, [&](int tap, int phase) {
    const auto up_to = [&](int end) {
      double sum = 0;
      for (int k = 0; k < end; ++k)
        sum += sinc(k - 2 - phase / 16.0) * sinc((k - 2 - phase / 16.0) / 3);
      return sum;
    };
    return static_cast<int>(std::lround(64 * up_to(tap + 1) / up_to(6)) -
                            std::lround(64 * up_to(tap) / up_to(6)));
  });
}

int interpolated(const Plane& plane, int x, int y, Vector vector) {
  static const Grid<int> taps = interpolation_taps();
  const int whole_x = floor_divided(vector.x, 16);
  const int whole_y = floor_divided(vector.y, 16);
  std::int64_t sum = 0;
  for (int j = 0; j < 6; ++j) {
    for (int i = 0; i < 6; ++i) {
      sum += taps.at(i, vector.x - 16 * whole_x) * taps.at(j, vector.y - 16 * whole_y) *
             nearest(plane, x + whole_x + i - 2, y + whole_y + j - 2);
    }
  }
  return divided(sum, 64 * 64);
}

}  // namespace

Plane halved(const Plane& plane) {
  return make_grid((plane.width() + 1) / 2, (plane.height() + 1) / 2, [&](int x, int y) {
    constexpr std::array kTaps{1, 3, 3, 1};
    int sum = 0;
    for (int j = 0; j < 4; ++j) {
      for (int i = 0; i < 4; ++i) {
        sum += kTaps[i] * kTaps[j] * nearest(plane, 2 * x + i - 1, 2 * y + j - 1);
      }
    }
    return divided(sum, 64);
  });
}

Field motion_between(const Plane& picture, const Plane& past, int quality) {
  std::vector<Pair> levels{{picture, past}};
  while (levels.size() < 3 ||
         std::max(levels.back().past.width(), levels.back().past.height()) > 64) {
    levels.push_back({halved(levels.back().picture), halved(levels.back().past)});
  }
  Field field = tracked(levels.back(), nullptr, 2, false);
  for (std::size_t level = levels.size() - 2; level > 0; --level) {
    field = tracked(levels[level], &field, level == 1 ? 0 : 2, level > 1 || quality > 0);
  }
  for (int round = 0; round < quality; ++round) field = polished(field, levels[0], levels[1]);
  return field;
}

Mean moved(const Mean& mean, const Field& field, Sampling sampling, bool overlapping) {
  const auto vector_of = [&](int column, int row) {
    const Vector vector = nearest(field, column * sampling.x, row * sampling.y);
    return Vector{divided(vector.x, sampling.x), divided(vector.y, sampling.y)};
  };
  const auto sample = [&](int x, int y) {
    // A cell's weight falls from its middle, at 8 * cell + 3.5, to its neighbours' middles.
    int sum = 0;
    Vector all;
    for (const int row : {(y + 4) / 8 - 1, (y + 4) / 8}) {
      for (const int column : {(x + 4) / 8 - 1, (x + 4) / 8}) {
        sum += (16 - std::abs(16 * column + 7 - 2 * x)) * (16 - std::abs(16 * row + 7 - 2 * y)) *
               interpolated(mean.plane, x, y, vector_of(column, row));
        all = {all.x + vector_of(column, row).x, all.y + vector_of(column, row).y};
      }
    }
    const Vector middle{divided(all.x, 4), divided(all.y, 4)};
    return std::clamp(overlapping ? divided(sum, 256) : interpolated(mean.plane, x, y, middle), 0,
                      65535);
  };
  const auto share = [&](int x, int y) {
    const Vector vector = vector_of(x / 2, y / 2);
    const int speed = std::min(std::max(std::abs(vector.x), std::abs(vector.y)), 12);
    const float growth = 1.06F + static_cast<float>(speed * speed) * (0.2F / 144);
    return std::min(
        nearest(mean.shares, x + divided(vector.x, 64), y + divided(vector.y, 64)) * growth, 1.0F);
  };
  return {make_grid(mean.plane.width(), mean.plane.height(), sample),
          make_grid(mean.shares.width(), mean.shares.height(), share)};
}

}  // namespace cufilters::test::denoise
