// SPDX-License-Identifier: LGPL-2.1-or-later
// Filters on the spectra of 8x8 tiles of working planes. The arithmetic is in
// portable/tile_filters-inl.h.
//
// Tiles lie every four pixels, on one or more lattices, and the planes' edges are reflected. Each
// tile yields a correction in integers, so the order in which they are added up is free.
#pragma once

#include "core/frame/integers.h"
#include "core/ops/needs.h"

namespace cufilters {

constexpr int kTileSide = 8;
constexpr int kTileStep = 4;

/// A float for each tile of the first lattice: the share of the noise's variance that is left.
constexpr PlaneFormat shares_for(const PlaneFormat& plane) {
  return {.width = ceil_div(plane.width, kTileStep) + 1,
          .height = ceil_div(plane.height, kTileStep) + 1,
          .depth = 32};
}

/// Takes a frame into the running mean, frequency by frequency, as far as noise explains their
/// difference. Its inputs are the luma at a quarter of its size, FitNoise's models, the planes, and
/// Warp's outputs. Its outputs are the means, and their shares.
struct MergeTiles {
  int lattices;  // 1, 2 or 4

  static Needs needs() { return {.reach = kWholeFrame}; }
};

/// Removes the frequencies that are no stronger than the noise. Its inputs are the luma at a
/// quarter of its size, FitNoise's models, the planes and, if they are means, their shares. Its
/// outputs are the planes, at any depth.
struct ShrinkTiles {
  int lattices;

  static Needs needs() { return {.reach = kWholeFrame}; }
};

}  // namespace cufilters
