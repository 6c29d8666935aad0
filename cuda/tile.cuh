// SPDX-License-Identifier: LGPL-2.1-or-later
// The loader of wide 8-bit filters: a block's rectangle of the plane, in shared memory.
#pragma once

#include <cuda_pipeline.h>

#include "cuda/plane_io.cuh"

namespace cufilters::cuda {

/// `left`, `width` and `pitch` are in bytes, and multiples of kTileAlignment.
struct Tile {
  std::uint8_t* data;
  int pitch;
  int left;
  int top;
  int width;
  int height;
};

constexpr int kTileAlignment = 16;

namespace detail {

/// Threads work in teams of this many on one row.
constexpr int kRowTeam = 16;

/// Starts copying the columns [begin, end), which all lie in the plane.
template <int Bytes>
__device__ void copy_columns(const KernelPass& pass, const Tile& tile, int begin, int end) {
  for (int i = threadIdx.x / kRowTeam; i < tile.height; i += blockDim.x / kRowTeam) {
    const int row = source_row(pass, tile.top + i);
    std::uint8_t* to = tile.data + i * tile.pitch - tile.left;
#pragma unroll 1
    for (int x = begin + threadIdx.x % kRowTeam * Bytes; x < end; x += kRowTeam * Bytes) {
      __pipeline_memcpy_async(to + x, pass.source.row(row) + x, Bytes);
    }
  }
}

inline __device__ void gather_columns(const KernelPass& pass, const Tile& tile, int begin,
                                      int end) {
  for (int x = begin + threadIdx.x % kRowTeam; x < end; x += kRowTeam) {
    const int channel = floor_mod(x, pass.format.channels);
    const int column = source_column(pass, (x - channel) / pass.format.channels);
#pragma unroll 4
    for (int i = threadIdx.x / kRowTeam; i < tile.height; i += blockDim.x / kRowTeam) {
      tile.data[i * tile.pitch + x - tile.left] =
          read_sample<std::uint8_t>(pass, source_row(pass, tile.top + i), column, channel);
    }
  }
}

}  // namespace detail

/// Fills a tile that overlaps the plane. The whole block calls this, and can read the tile after.
inline __device__ void load_tile(const KernelPass& pass, const Tile& tile) {
  const int right = tile.left + tile.width;
  const bool rows_exist = repeats_samples(pass.border) ||
                          (tile.top >= 0 && tile.top + tile.height <= pass.format.height);
  const int begin = max(tile.left, 0);
  int end = begin;
  if (rows_exist && pass.source_alignment >= kTileAlignment) {
    end = min(right, pass.row_bytes & -kTileAlignment);
    detail::copy_columns<kTileAlignment>(pass, tile, begin, end);
  } else if (rows_exist && pass.source_alignment >= kWordBytes) {
    end = min(right, pass.row_bytes & -kWordBytes);
    detail::copy_columns<kWordBytes>(pass, tile, begin, end);
  }
  __pipeline_commit();
  detail::gather_columns(pass, tile, tile.left, begin);
  detail::gather_columns(pass, tile, end, right);
  __pipeline_wait_prior(0);
  __syncthreads();
}

}  // namespace cufilters::cuda
