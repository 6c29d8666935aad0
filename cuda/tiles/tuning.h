// SPDX-License-Identifier: LGPL-2.1-or-later
// Shapes of the kernels, where several were measured. Times are microseconds for a 4K plane on an
// H200.
#pragma once

#include <array>

namespace cufilters::cuda {

struct StencilTuning {
  int pixels;  // a thread's patch
  int rows;
  int warps;          // in a block, one below the other
  int blocks_per_sm;  // caps the registers
};

// Median and Sobel, 8-bit gray: 9.9 and 10.5 as here. Patches of 8 x 4, 8 x 12 or 16 x 4 pixels
// were 3% to 15% slower, and taking the neighbours from other lanes by shuffles 20% slower.
// Median, RGBA: 29.0, for 30.6 with 4 or 6 rows. RGB: 23.9, for 30.6 with 5 blocks, which spill.
constexpr StencilTuning stencil_tuning(int pixel_bytes) {
  if (pixel_bytes == 1) return {8, 8, 4, 6};
  if (pixel_bytes == 2) return {8, 4, 4, 6};
  if (pixel_bytes == 3) return {8, 4, 4, 4};
  return {4, 8, 4, 4};
}

// Majorities, radius 2 to 4: 24.5, 38.2 and 59.0 as here, where bit planes take 67 and 86 for the
// last two. Blocks of 64 columns were 9% to 16% slower. The integer unit is busy in 7 of 10 cycles.
constexpr int kMajorityColumns = 32;
constexpr int majority_blocks_per_sm(int radius) {
  return radius == 2 ? 5 : (radius == 3 ? 3 : 2);
}

/// Each bit costs the same, and at 16 the network is quicker. Not so before Hopper, where its
/// minima take four instructions each.
constexpr int kDeepestMajority5x5 = 12;

struct MedianNetworkTuning {
  int threads;
  int tile_rows;  // with the margin, of each half of the tile
  int blocks_per_sm;
  int plain_exchange_period;  // the other exchanges use the multiplier
};

// With no exchange on the multiplier, it took a seventh longer. A period of 2 or 4, 128
// threads, or 12, 20 or 24 rows were 1% to 6% slower.
constexpr MedianNetworkTuning kMedianNetworkTuning{256, 16, 3, 3};

struct BitPlaneTuning {
  int warps;  // side by side
  int rows;
};

// Median radius 7, 8-bit: 194 as here, and up to 4% more with 48 or 64 rows. Taking the planes from
// ballots rather than shared memory takes two thirds longer.
constexpr BitPlaneTuning kBitPlaneTuning{4, 32};

/// The sizes of a bit plane that have a kernel.
constexpr std::array kBitPlaneWords{1, 2, 3, 4, 5, 6, 8, 10, 12};

// Beside the sweep: radius 9 at 8 bits takes 285, for 358; radius 7 at 16 bits 420, for 472. Each
// word adds about 3 for each bit, so one size more would not gain.
constexpr int most_bit_plane_words(int depth) {
  return depth == 8 ? 12 : (depth == 10 ? 10 : 8);
}

struct RankSweepTuning {
  int blocks_per_sm;
  int least_skipped;  // samples below the first result, from which they are counted, not listed
};

// Two blocks spill a few registers, and are still a quarter faster than one.
constexpr RankSweepTuning kRankSweepTuning{2, 1536};

struct BoxTuning {
  int threads;  // unless the radius needs more
  int rows;
  bool from_bands;
};

// The running box. Radius 7, 8-bit: 22.7 as here, 27.0 with 256 threads of 8 rows. Radius 23
// without bands took 32 to 36, where radius 31 with them takes 29. Radius 1024: 72 as here, 86 with
// 16 rows.
constexpr BoxTuning box_tuning(int radius_y) {
  if (radius_y < 16) return {64, 6, false};
  return {64, radius_y < 256 ? 12 : 24, true};
}

struct BandedTuning {
  int strips;  // of a block, 16 bytes each
  int rows;
  int warps;
  int blocks_per_sm;
};

// Sigma 0.75 on gray: 11.7 as here, 12.1 with 64 rows and 12.9 with 80. On RGBA: 34.0, for 35.7
// with 48 rows. Tiles of 8 x 32, 16 x 32 or 8 x 128 were 5% to 9% slower there. Sigma 7.5 on gray
// takes a sixth longer with 2 warps. The longest bands take the registers of a fourth block: RGBA
// at sigma 7.5 takes 141, for 183 with most of the band read from the cache. A box of radius 31,
// whose taps have one byte, takes a sixth longer with 64 rows.
constexpr BandedTuning banded_tuning(int tap_bytes, int pieces_x, int steps_y) {
  if (tap_bytes == 1 && pieces_x <= 3 && steps_y > 3) return {8, 128, 8, 3};
  if (tap_bytes == 1) return {8, 64, 4, pieces_x <= 3 ? 8 : 4};
  const bool narrow = pieces_x <= 2 && steps_y == 2;
  if (narrow && pieces_x == 1) return {8, 48, 4, 8};
  return {8, 64, 4, narrow ? 6 : (pieces_x <= 3 ? 4 : 3)};
}

struct SeparableTuning {
  int threads;
  int columns;  // of a thread
  int bands;    // of four rows, at most
  int blocks_per_sm;
};

// Sigma 7.5 at 16 bits: 80 as here, 83 with 256 threads of 2 columns, and 87 if those have 6 bands.
// Its multiplications alone take 34.
constexpr SeparableTuning kSeparableTuning{128, 4, 4, 4};

struct NarrowSeparableTuning {
  int threads;
  int rows;
  int blocks_per_sm;
};

// Laplacian 13x13: 29.9, where the general kernel takes 58. Sharpening gray and RGBA: 18.1 and
// 53.3. On an H100 the three issue an instruction in 74% to 87% of all cycles.
constexpr NarrowSeparableTuning narrow_separable_tuning(int terms) {
  return {128, 8, terms == 1 ? 8 : 6};
}

/// Each radius costs a kernel for every layout, so these are the elements' defaults and little
/// more. The deep Gaussian has 6 on luma and 3 on halved chroma.
constexpr std::array kNarrowRadiiOfSeparable{3, 6};
constexpr std::array kNarrowRadiiOfSharpen{4, 6};
constexpr std::array kNarrowRadiiOfLaplacian{6};

struct SmallConvolveTuning {
  int rows;  // of a thread
  int warps;
  int blocks_per_sm;
};

// 3x3 on gray and RGBA: 10.7 and 31.8 as here; 11.3 and 32.8 with 6 blocks; 11.4 and 35.8 with 4
// rows. 5x5 is within 3% with 8 rows, but its long code then costs a 768p frame 14.6, for 11.1.
constexpr SmallConvolveTuning small_convolve_tuning(int radius) {
  return {radius == 1 ? 8 : 4, 4, 8};
}

/// Of the general 2-D kernel. More would overflow 64 KiB of shared memory at the largest radius.
constexpr int kConvolveWarps = 8;

struct EdgeMapTuning {
  int rows;  // of a thread
  int warps;
  int blocks_per_sm;
};

// All of cuenhance, gray: 39.7 as here, and 41.8 with 16 rows. Sixteen warps of 8 rows take an
// eighth longer. RGBA spills with 16 rows, and takes a third longer.
constexpr EdgeMapTuning edge_map_tuning(int components) {
  return components == 1 ? EdgeMapTuning{18, 8, 2} : EdgeMapTuning{8, 16, 1};
}

struct MotionTuning {
  int columns;       // of a thread, out of a window's eight
  int cells_across;  // of a block
  int cells_down;
  int blocks_per_sm;
};

// All of cudenoise on 1080p gray takes 184 as here, and 4% more with the registers of 8 blocks.
// With four columns it takes 194, though these kernels have a fifth fewer instructions: the coarse
// levels wait for their longest thread. A kernel of each kind would gain 2%.
constexpr MotionTuning kMotionTuning{2, 8, 4, 5};

}  // namespace cufilters::cuda
