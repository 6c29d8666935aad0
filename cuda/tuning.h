// SPDX-License-Identifier: LGPL-2.1-or-later
// Shapes of the kernels. Times are microseconds for a 4K plane on an H200.
#pragma once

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
constexpr StencilTuning stencil_tuning(int pixel_bytes, bool regular) {
  // Small patches keep the irregular form's three loaders quick to compile.
  if (!regular) return {pixel_bytes == 4 ? 4 : 8, pixel_bytes == 1 ? 4 : 2, 4, 4};
  if (pixel_bytes == 1) return {8, 8, 4, 6};
  if (pixel_bytes == 2) return {8, 4, 4, 6};
  if (pixel_bytes == 3) return {8, 4, 4, 4};
  return {4, 8, 4, 4};
}

struct FixedBlurTuning {
  int warps;  // side by side, 16 bytes each
  int rows;
};

// Sigma 2.25: 22.3 as here; 21.0 with 128 rows, which overflow 64 KiB at the largest radius. On an
// H100, 4 or 16 warps, or 32 rows, were 2% to 12% slower.
constexpr FixedBlurTuning kFixedBlurTuning{8, 64};

constexpr int kSeparableThreads = 256;
constexpr int kSeparableBlocksPerSm = 3;

struct NarrowSeparableTuning {
  int threads;
  int rows;
  int blocks_per_sm;
};

// Laplacian 13x13: 33.8, where the general kernel took 64. Four rows give 32.0, but slow the
// unsharp mask and the deep Gaussian by 5%; 64 or 256 threads gain nothing.
constexpr NarrowSeparableTuning kNarrowSeparableTuning{128, 8, 6};

/// Of the general 2-D kernel. More would overflow 64 KiB of shared memory at the largest radius.
constexpr int kConvolveWarps = 8;

struct EdgeMapTuning {
  int rows;  // of a thread
  int warps;
  int blocks_per_sm;
};

// All of cuenhance, gray: 53.6 as here, 60.5 with {8, 16, 2}. RGBA spills with 16 rows: 158, for
// 122.
constexpr EdgeMapTuning edge_map_tuning(int components) {
  return components == 1 ? EdgeMapTuning{16, 8, 2} : EdgeMapTuning{8, 16, 1};
}

}  // namespace cufilters::cuda
