// SPDX-License-Identifier: LGPL-2.1-or-later
// Results into a plane, at any alignment and up to the last byte of a row.
#pragma once

#include <array>
#include <cstddef>

#include "cuda/tiles/plane_io.cuh"

namespace cufilters::cuda {

/// Writes the strips of stored samples in the rows from `top` down, and drops what lies past the
/// plane. `byte_x` is a multiple of a strip's size. `Target` has the target, format, row_bytes and
/// target_alignment of a KernelPass.
template <typename Target, std::size_t Count, std::size_t Rows>
__device__ void write_patch(const Target& pass, int byte_x, int top,
                            const std::array<std::array<Word, Count>, Rows>& strips) {
  constexpr int kBytes = Count * kWordBytes;
  constexpr int kRows = Rows;
  const int bytes = pass.row_bytes - byte_x;
  const int rows = pass.format.height - top;
  if (bytes <= 0) return;
  const ColumnOf column(pass.target, byte_x);
  if (bytes >= kBytes && rows >= kRows && pass.target_alignment >= kWidestAccess<Count>) {
#pragma unroll
    for (int y = 0; y < kRows; ++y) {
      store_words<Count, kWidestAccess<Count>>(column.at(top + y), strips[y]);
    }
    return;
  }

  const int in_words = pass.target_alignment >= kWordBytes ? bytes & -kWordBytes : 0;
#pragma unroll
  for (int y = 0; y < kRows; ++y) {
#pragma unroll
    for (int x = 0; x < kBytes; x += kWordBytes) {
      if (y < rows && x < in_words) {
        *reinterpret_cast<Word*>(column.at(top + y) + x) = strips[y][x / kWordBytes];
      }
    }
  }
#pragma unroll 1
  for (int x = in_words; x < min(bytes, kBytes); ++x) {
#pragma unroll
    for (int y = 0; y < kRows; ++y) {
      Word word = strips[y][0];
#pragma unroll
      for (int i = 1; i < static_cast<int>(Count); ++i)
        word = x >= i * kWordBytes ? strips[y][i] : word;
      if (y < rows) column.at(top + y)[x] = word >> (x % kWordBytes * 8);
    }
  }
}

template <typename Target, std::size_t Count>
__device__ void write_strip(const Target& pass, int byte_x, int y,
                            const std::array<Word, Count>& words) {
  write_patch(pass, byte_x, y, std::array<std::array<Word, Count>, 1>{words});
}

/// The `Threads` of a block, in rows of a warp, write its `Bytes` of `Rows` rows in a grid of such
/// blocks. make_patch(x, y) gives the strips from that byte and row of the block down.
template <int Threads, int Bytes, int Rows, typename MakePatch>
__device__ void write_block(const KernelPass& pass, MakePatch make_patch) {
  using Strips = decltype(make_patch(0, 0));
  constexpr int kStripBytes = sizeof(typename Strips::value_type);
  constexpr int kPatchRows = std::tuple_size_v<Strips>;
  constexpr int kAbreast = Bytes / kStripBytes;
  static_assert(Threads % kAbreast == 0 && Rows % kPatchRows == 0);
  const unsigned thread = threadIdx.y * kWarpSize + threadIdx.x;
  const int x = thread % kAbreast * kStripBytes;
#pragma unroll 1
  for (int y = thread / kAbreast * kPatchRows; y < Rows; y += Threads / kAbreast * kPatchRows) {
    write_patch(pass, blockIdx.x * Bytes + x, blockIdx.y * Rows + y, make_patch(x, y));
  }
}

}  // namespace cufilters::cuda
