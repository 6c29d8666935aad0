// SPDX-License-Identifier: LGPL-2.1-or-later
// Measures the noise in working planes. The arithmetic is in portable/noise_*-inl.h.
#pragma once

#include <array>

#include "core/ops/needs.h"
#include "core/ops/working_planes.h"

namespace cufilters {

/// Looks at tiles that are spread evenly over each plane. Its inputs are the luma at a quarter of
/// its size, the planes and, if there is a past, Warp's outputs and its field. Its output has a row
/// for each plane.
struct SampleNoise {
  static constexpr int kMostAcross = 32;
  static constexpr int kEntriesOfATile = 35;

  /// The variance below which a tile is flat, in the working planes' units.
  float flat;

  static constexpr PlaneFormat samples_for(int planes) {
    return {
        .width = kEntriesOfATile * kMostAcross * kMostAcross + 1, .height = planes, .depth = 32};
  }
  static Needs needs() { return {.reach = kWholeFrame}; }
};

/// Fits a spectrum, times a curve over brightness, to the quietest tiles, and notices a cut. Its
/// inputs are SampleNoise's output and, if there is a past, the last models and DetectChange's sum.
/// Its outputs are a model for each plane, and a reading of the first plane's deviation.
struct FitNoise {
  static constexpr int kEntriesOfAModel = 98;

  struct Use {
    float given;   // the variance of white noise to assume; negative to take what is measured
    float factor;  // on the variance
  };

  std::array<Use, kMaxWorkingPlanes> uses;
  float reading_unit;

  static constexpr PlaneFormat models_for(int planes) {
    return {.width = kEntriesOfAModel, .height = planes, .depth = 32};
  }
  static Needs needs() { return {.reach = kWholeFrame}; }
};

}  // namespace cufilters
