// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

namespace cufilters::cuda {

#ifndef TP
#define TP 8
#define TR 8
#define TW 4
#define TB 5
#define GR 64
#define GW 8
#define ER 8
#define EW 16
#define EB 2
#endif

struct StencilTuning {
  int pixels;  // a thread's patch
  int rows;
  int warps;          // in a block, one below the other
  int blocks_per_sm;  // caps the registers
};

constexpr StencilTuning stencil_tuning(int pixel_bytes) {
  if (pixel_bytes == 1) return {TP, TR, TW, TB};
  return {pixel_bytes == 4 ? 4 : 8, 4, 4, pixel_bytes == 3 ? 3 : 4};
}

struct FixedBlurTuning {
  int warps;  // side by side, 16 bytes each
  int rows;
};
constexpr FixedBlurTuning kFixedBlurTuning{GW, GR};

struct EdgeMapTuning {
  int rows;  // of a thread
  int warps;
  int blocks_per_sm;
};
constexpr EdgeMapTuning kEdgeMapTuning{ER, EW, EB};

}  // namespace cufilters::cuda
