// SPDX-License-Identifier: LGPL-2.1-or-later
// What SampleNoise and FitNoise write.
#pragma once

#include "core/ops/motion.h"
#include "core/ops/noise.h"
#include "core/ops/portable/portable.h"
#include "core/ops/tile_filters.h"

namespace cufilters {

constexpr int kBrightnesses = 8;
constexpr int kBandsAcross = 4;  // a band is 2x2 frequencies
constexpr int kBands = kBandsAcross * kBandsAcross;

/// Each fact has an array over the tiles, so that a GPU's threads read neighbouring words.
struct NoiseSamples {
  static constexpr int kMost = SampleNoise::kMostAcross * SampleNoise::kMostAcross;
  /// As a brightness: the tile says nothing about the noise.
  static constexpr int kUnused = -1;

  /// A tile's variance in each band, and their mean.
  struct Energies {
    std::array<std::array<float, kMost>, kBands> bands;
    std::array<float, kMost> level;
  };
  struct Facts {
    std::int16_t brightness;
    bool is_new;  // the past does not predict it
    bool moves;
  };

  Energies alone;
  Energies with_past;  // of what the past leaves unexplained, if that is less
  std::array<Facts, kMost> facts;
  int tiles;
};
static_assert(sizeof(NoiseSamples) == SampleNoise::samples_for(1).row_bytes());

/// The variance at a frequency and a brightness is the spectrum's entry times the curve's.
struct NoiseModel {
  struct Measured {
    std::array<float, kBrightnesses> curve;
    std::array<float, kBands> spectrum;
    float level;
    /// The frames since the past was last of no use: at the start, or at a cut.
    int age;
  };

  Measured measured;
  // As the settings make of it.
  std::array<float, kBrightnesses> variances;
  std::array<float, kTileSide * kTileSide> whitening;  // for a coefficient's square

  constexpr float variance_at(int brightness) const {
    constexpr int kSpan = 0x10000 / kBrightnesses;
    const int place =
        std::max(0, std::min(brightness - kSpan / 2, (kBrightnesses - 1) * kSpan - 1));
    const float below = variances[place / kSpan];
    const float above = variances[place / kSpan + 1];
    return below + (above - below) * (static_cast<float>(place % kSpan) / kSpan);
  }
};
static_assert(sizeof(NoiseModel) == FitNoise::models_for(1).row_bytes());

/// The luma at a quarter of its size, as seen from a plane's tiles.
struct Brightness {
  WorkingPlane luma;
  int shift_x = 0;
  int shift_y = 0;

  Brightness() = default;
  Brightness(const Input& quartered, const PlaneFormat& plane)
      : luma(quartered), shift_x(plane.halved_x ? 1 : 0), shift_y(plane.halved_y ? 1 : 0) {}

  constexpr int at_tile(int column, int row) const {
    return luma.nearest(column << shift_x, row << shift_y);
  }
};

}  // namespace cufilters
