// SPDX-License-Identifier: LGPL-2.1-or-later
// Results into a plane, at any alignment and up to the last byte of a row.
#pragma once

#include <array>
#include <cstddef>

#include "cuda/tiles/plane_io.cuh"

namespace cufilters::cuda {

/// Writes `Count` words of stored samples in any row, and drops what lies past the plane.
/// A `Regular` strip is known to be aligned, and wholly in the plane.
template <int Count, bool Regular = false>
class StripWriter {
 public:
  /// `byte_x` is a multiple of the strip's size.
  __device__ StripWriter(const KernelPass& pass, int byte_x)
      : column_(pass.target, byte_x),
        height_(pass.format.height),
        bytes_(min(pass.row_bytes - byte_x, kBytes)),
        alignment_(bytes_ == kBytes ? pass.target_alignment : 1) {}

  __device__ void write(int y, Words<Count> words) const {
    if (!Regular && y >= height_) return;
    std::uint8_t* to = column_.at(y);
    if (Regular || alignment_ >= kWidestAccess<Count>) {
      store_words<Count, kWidestAccess<Count>>(to, words);
    } else if (alignment_ >= kWordBytes) {
      store_words<Count, kWordBytes>(to, words);
    } else {
#pragma unroll 1
      for (int byte = 0; byte < bytes_; ++byte) {
        to[byte] = words[0];
#pragma unroll
        for (int i = 0; i < Count; ++i) {
          words[i] = __funnelshift_r(words[i], words[(i + 1) % Count], 8);
        }
      }
    }
  }

 private:
  static constexpr int kBytes = Count * kWordBytes;

  ColumnOf<std::uint8_t> column_;
  int height_;
  int bytes_;
  int alignment_;
};

/// As StripWriter, for the strips of several rows from `top` down. They share its decisions, and
/// a partial strip goes in words as far as it can.
template <std::size_t Count, std::size_t Rows>
__device__ void write_patch(const KernelPass& pass, int byte_x, int top,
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

}  // namespace cufilters::cuda
