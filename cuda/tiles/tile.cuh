// SPDX-License-Identifier: LGPL-2.1-or-later
// The loader of a block's rectangle of the plane, into shared memory. It takes any border and any
// alignment, so the arithmetic that follows has one path. Samples stay as they are stored.
#pragma once

#include <cuda_pipeline.h>

#include <array>

#include "cuda/tiles/plane_io.cuh"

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

/// Starts copying the first `count` of `Bytes`, and may overwrite the rest.
template <int Bytes>
__device__ void start_copy(std::uint8_t* to, const std::uint8_t* from, int count) {
#if __CUDA_ARCH__ >= 800
  const auto shared = static_cast<unsigned>(__cvta_generic_to_shared(to));
  if constexpr (Bytes == 16) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared), "l"(from),
                 "r"(count)
                 : "memory");
  } else {
    asm volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;" ::"r"(shared), "l"(from), "r"(count)
                 : "memory");
  }
#else
  if (count == Bytes) {
    *reinterpret_cast<Access<Bytes>*>(to) = __ldg(reinterpret_cast<const Access<Bytes>*>(from));
  } else {
#pragma unroll 1
    for (int i = 0; i < count; ++i) to[i] = __ldg(from + i);
  }
#endif
}

template <typename Sample>
class TileLoader {
 public:
  __device__ TileLoader(const KernelPass& pass, const Tile& tile, int threads)
      : pass_(pass),
        tile_(tile),
        threads_(threads),
        thread_(threadIdx.y * blockDim.x + threadIdx.x) {}

  /// Starts copying all that lies within the rows' ends, in pieces of `Bytes`.
  template <int Bytes>
  __device__ void copy_pieces() const {
    const unsigned team = min(tile_.width / kTileAlignment, threads_);  // works on one row
    const int teams = threads_ / team;
    const int first_row = thread_ / team;
    if (first_row >= teams) return;
    const int last = pass_.format.height - 1;
    const bool clamps = pass_.border == Border::replicate ||
                        (tile_.top >= 0 && tile_.top + tile_.height - 1 <= last);
#pragma unroll 1
    for (int offset = thread_ % team * Bytes; offset < tile_.width; offset += team * Bytes) {
      const int x = tile_.left + offset;
      const int count = min(pass_.row_bytes - x, Bytes);
      if (x < 0 || count <= 0) continue;
      const ColumnOf from(pass_.source, x);
      std::uint8_t* to = tile_.data + first_row * tile_.pitch + offset;
      const int top = tile_.top + first_row;
      if (clamps) {
#pragma unroll
        for (int i = 0; i < tile_.height; i += teams) {
          if (i + teams > tile_.height && first_row + i >= tile_.height) break;
          start_copy<Bytes>(to + i * tile_.pitch, from.at(__vimin_s32_relu(top + i, last)), count);
        }
        continue;
      }
#pragma unroll 1
      for (int i = 0; first_row + i < tile_.height; i += teams) {
        if (const int row = source_row(pass_, top + i); row != kNoSample) {
          start_copy<Bytes>(to + i * tile_.pitch, from.at(row), count);
        } else {
          fill_with_outside(to + i * tile_.pitch, x, count);
        }
      }
    }
  }

  /// Fills the bytes [begin, end) of each row, sample by sample. Where the pieces are `copied`,
  /// most borders find their samples among them, which spares the block a second wait for memory.
  __device__ void fill_columns(int begin, int end, bool copied) const {
    if (begin >= end) return;
    // Most margins are a few samples wide, so small teams reach all the rows at once.
    const int team_bits = min(32 - __clz((end - begin) / kSampleBytes - 1), 5);
    const Share rows{static_cast<int>(thread_ >> team_bits), threads_ >> team_bits};
#pragma unroll 1
    for (int x = begin + (thread_ & ((1 << team_bits) - 1)) * kSampleBytes; x < end;
         x += kSampleBytes << team_bits) {
      const int pixel = pixel_at(x);
      const int column = source_column(pass_, pixel);
      const int from = x + (column - pixel) * pixel_bytes();
      const Sample beyond = outside(x);
      if (column == kNoSample) {
        fill_column(x, rows, [&](int) { return beyond; });
      } else if (copied && from >= tile_.left && from < tile_.left + tile_.width) {
        fill_column(x, rows, [&](int i) { return at(from, i); });
      } else {
        fill_column(x, rows, [&](int i) {
          const int row = source_row(pass_, tile_.top + i);
          const auto* sample = ColumnOf(pass_.source, from).at(max(row, 0));
          return row == kNoSample ? beyond : __ldg(reinterpret_cast<const Sample*>(sample));
        });
      }
    }
  }

 private:
  static constexpr int kSampleBytes = sizeof(Sample);

  /// One thread's rows.
  struct Share {
    int first;
    int step;
  };

  __device__ int pixel_bytes() const {
    return pass_.format.channels * kSampleBytes;
  }

  /// Rounds down, without a division by a variable.
  __device__ int pixel_at(int x) const {
    return pixel_bytes() == 3 ? (x < 0 ? x - 2 : x) / 3 : x >> (pixel_bytes() / 2);
  }

  __device__ Sample outside(int x) const {
    const int channel = (x - pixel_at(x) * pixel_bytes()) / kSampleBytes;
    return to_stored<Sample>(pass_, pass_.outside[channel]);
  }

  __device__ Sample& at(int x, int row) const {
    return *reinterpret_cast<Sample*>(tile_.data + row * tile_.pitch + x - tile_.left);
  }

  template <typename SampleIn>
  __device__ void fill_column(int x, Share rows, SampleIn sample_in) const {
    constexpr int kBatch = 4;  // loads in flight
#pragma unroll 1
    for (int top = rows.first; top < tile_.height; top += kBatch * rows.step) {
      std::array<Sample, kBatch> samples;
#pragma unroll
      for (int i = 0; i < kBatch; ++i) {
        samples[i] = sample_in(min(top + i * rows.step, tile_.height - 1));
      }
#pragma unroll
      for (int i = 0; i < kBatch; ++i) {
        if (top + i * rows.step < tile_.height) at(x, top + i * rows.step) = samples[i];
      }
    }
  }

  __device__ void fill_with_outside(std::uint8_t* to, int x, int bytes) const {
#pragma unroll 1
    for (int i = 0; i < bytes; i += kSampleBytes)
      *reinterpret_cast<Sample*>(to + i) = outside(x + i);
  }

  const KernelPass& pass_;
  const Tile& tile_;
  int threads_;
  unsigned thread_;
};

}  // namespace detail

/// Fills a tile that overlaps the plane, as far as `reach` bytes beyond the rows' ends. All the
/// block's `threads`, which are whole warps, call this, and can read the tile after.
template <typename Sample>
__device__ void load_tile(const KernelPass& pass, const Tile& tile, int reach, int threads) {
  const detail::TileLoader<Sample> loader(pass, tile, threads);
  const bool copies = pass.source_alignment >= kWordBytes;
  if (pass.source_alignment >= kTileAlignment) {
    loader.template copy_pieces<kTileAlignment>();
  } else if (copies) {
    loader.template copy_pieces<kWordBytes>();
  }
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();

  const int left = max(tile.left, -reach);
  const int right = min(tile.left + tile.width, pass.row_bytes + reach);
  const int copied_until = copies ? pass.row_bytes : max(left, 0);
  if (left >= 0 && copied_until >= right) return;
#pragma unroll 1
  for (int side = 0; side < 2; ++side) {
    loader.fill_columns(side == 0 ? left : copied_until, side == 0 ? 0 : right, copies);
  }
  __syncthreads();
}

}  // namespace cufilters::cuda
