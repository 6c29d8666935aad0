// SPDX-License-Identifier: LGPL-2.1-or-later
// Which candidates lie in which windows. Each row and each column of the tile has a bit for each
// candidate, set if its windows reach that far. A pixel's window holds those that have both bits,
// so counting them for a tile is a product of two matrices of bits.
#pragma once

#include "cuda/ops/rank/sweep/candidates.cuh"
#include "cuda/tiles/bits.cuh"
#include "cuda/tiles/byte_matrix.cuh"

namespace cufilters::cuda::rank_sweep {

constexpr int kWarps = kThreads / kWarpSize;
constexpr int kOwnPixels = kTileSide * kTileSide / kThreads;

using PixelValues = std::array<int, kOwnPixels>;

/// A warp has 16 x 16 pixels, spread over its lanes as the tensor cores spread their results.
inline __device__ int own_x(unsigned pixel) {
  return threadIdx.x / kWarpSize % 4 * 16 + pixel / 4 * 8 + threadIdx.x % 4 * 2 + pixel % 2;
}

inline __device__ int own_y(unsigned pixel) {
  return threadIdx.x / kWarpSize / 4 * 16 + pixel / 2 % 2 * 8 + threadIdx.x % kWarpSize / 4;
}

/// Adds the product of 16 x 256 and 256 x 8 bits to a lane's four counts.
inline __device__ void add_common_bits(uint2 upper, uint2 lower, uint2 column, int* counts) {
#if __CUDA_ARCH__ >= 800 && __CUDA_ARCH__ < 1000
  asm volatile(
      "mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc"
      " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+r"(counts[0]), "+r"(counts[1]), "+r"(counts[2]), "+r"(counts[3])
      : "r"(upper.x), "r"(lower.x), "r"(upper.y), "r"(lower.y), "r"(column.x), "r"(column.y));
#else
  // Turing lacks that instruction, and Blackwell emulates it. These are eight products of bytes
  // that keep one bit each. The column's bytes are mirrored, so that every pair of bits gives 128.
  const auto mirrored = [](Word bytes) { return __byte_perm(__brev(bytes), 0, 0x0123); };
  const uint2 right{mirrored(column.x), mirrored(column.y)};
  SumMatrix sums{};
#pragma unroll
  for (int bit = 0; bit < 8; ++bit) {
    const Word rising = 0x01010101U << bit;
    const Word falling = 0x80808080U >> bit;
    const WideMatrix left{{LeftMatrix{upper.x & rising, lower.x & rising},
                           LeftMatrix{upper.y & rising, lower.y & rising}}};
    multiply_add(left, right.x & falling, right.y & falling, sums);
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) counts[i] += sums[i] >> 7;
#endif
}

/// Lies in shared memory, and covers a chunk of the candidates.
class Membership {
 public:
  static constexpr int kChunk = 2 * kThreads;
  static constexpr int kBatch = 256;  // candidates in one product
  static constexpr int kBatches = kChunk / kBatch;

  /// The whole block calls this, and then synchronizes. Only `count` of the chunk are in use.
  __device__ void mark(const Candidate* chunk, int count, Folding along_x, Folding along_y) {
    const int warp = threadIdx.x / kWarpSize;
    const int lane = threadIdx.x % kWarpSize;
    Words<2 * kLines / kWarpSize> bits;
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      const int index = (2 * warp + half) * kWarpSize + lane;
      const Candidate candidate = index < count ? chunk[index] : kInNoWindow;
#pragma unroll
      for (int line = 0; line < kLines; line += kWarpSize) {
        const bool is_row = line >= kTileSide;
        const int end =
            static_cast<int>(candidate >> (is_row ? 8 : 0) & 0xFF) + 1 - line % kTileSide;
        const int begin = end - 1 - (is_row ? along_y : along_x).reach;
        bits[line / kWarpSize * 2 + half] = low_bits(end) & ~low_bits(begin);
      }
    }
    transpose_bits<bits.size()>(bits);
#pragma unroll
    for (int i = 0; i < kLines / kWarpSize; ++i) {
      bits_[warp][i * kWarpSize + lane] = {bits[2 * i], bits[2 * i + 1]};
    }
  }

  /// Adds the batch's candidates in the window of each of the thread's pixels. Whole warps call it.
  __device__ void add_counts(int batch, PixelValues& counts) const {
    const uint2* lines = bits_[batch * kPartsInBatch + threadIdx.x % kPartsInBatch];
    const uint2 upper = lines[kTileSide + own_y(0)];
    const uint2 lower = lines[kTileSide + own_y(2)];
#pragma unroll
    for (int i = 0; i < kOwnPixels; i += 4) {
      const uint2 column = lines[(own_x(i) & -8) + threadIdx.x % kWarpSize / 4];
      add_common_bits(upper, lower, column, &counts[i]);
    }
  }

  /// Where in the chunk the `count`-th of the batch's candidates in a window lies.
  __device__ int find(int batch, int count, int x, int y) const {
    Word bits = 0;
    int word = -1;
    int among_bits = 0;
#pragma unroll
    for (int part = 0; part < kPartsInBatch; ++part) {
#pragma unroll
      for (const Word held : in_window(bits_[batch * kPartsInBatch + part], x, y)) {
        if (count > 0) {
          bits = held;
          among_bits = count;
          ++word;
        }
        count -= __popc(held);
      }
    }
    return batch * kBatch + word * 32 + place_of_set_bit(bits, among_bits);
  }

 private:
  static constexpr int kLines = 2 * kTileSide;  // the columns, then the rows
  static constexpr int kPartsInBatch = kWarps / kBatches;

  static __device__ Words<2> in_window(const uint2* lines, int x, int y) {
    const uint2 column = lines[x];
    const uint2 row = lines[kTileSide + y];
    return {column.x & row.x, column.y & row.y};
  }

  // Each warp marks a part of 64 candidates. The padding spreads a batch's parts over the banks.
  uint2 bits_[kWarps][kLines + 4];
};

}  // namespace cufilters::cuda::rank_sweep
