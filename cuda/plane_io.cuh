// SPDX-License-Identifier: LGPL-2.1-or-later
// Words in and out of a plane. Borders, row tails, alignment and the position of a value in its
// sample are handled here and in the two loaders built on this: patch.cuh and tile.cuh.
#pragma once

#include <array>
#include <cstdint>

#include "core/border.h"
#include "cuda/launch.cuh"

namespace cufilters::cuda {

template <int Count>
using Words = std::array<Word, Count>;

/// The widest access, in bytes, that divides `Count` words.
template <int Count>
constexpr int kWidestAccess = Count % 4 == 0 ? 16 : (Count % 2 == 0 ? 8 : 4);

template <int Bytes>
struct alignas(Bytes) Access {
  Word words[Bytes / kWordBytes];
};

template <int Count, int AccessBytes>
__device__ Words<Count> load_words(const std::uint8_t* address) {
  constexpr int kStep = AccessBytes / kWordBytes;
  Words<Count> words;
#pragma unroll
  for (int i = 0; i < Count / kStep; ++i) {
    const auto access = reinterpret_cast<const Access<AccessBytes>*>(address)[i];
#pragma unroll
    for (int j = 0; j < kStep; ++j) words[i * kStep + j] = access.words[j];
  }
  return words;
}

template <int Count, int AccessBytes>
__device__ void store_words(std::uint8_t* address, const Words<Count>& words) {
  constexpr int kStep = AccessBytes / kWordBytes;
#pragma unroll
  for (int i = 0; i < Count / kStep; ++i) {
    Access<AccessBytes> access;
#pragma unroll
    for (int j = 0; j < kStep; ++j) access.words[j] = words[i * kStep + j];
    reinterpret_cast<Access<AccessBytes>*>(address)[i] = access;
  }
}

// Out of line, to keep its divisions out of every unrolled loop.
inline __device__ __noinline__ int index_beyond_edge(int index, int size, Border border) {
  return source_index(index, size, border);
}

inline __device__ int index_in(int size, int index, Border border) {
  if (static_cast<unsigned>(index) < static_cast<unsigned>(size)) return index;
  if (border == Border::replicate) return index < 0 ? 0 : size - 1;
  return index_beyond_edge(index, size, border);
}

inline __device__ int source_row(const Pass& pass, int y) {
  return index_in(pass.format.height, y, pass.border);
}

inline __device__ int source_column(const Pass& pass, int x) {
  return index_in(pass.format.width, x, pass.border);
}

/// From a word of stored samples to a word of their values.
template <typename Sample>
__device__ Word to_values(const KernelPass& pass, Word stored) {
  return sizeof(Sample) == 1 ? stored : (stored >> pass.format.shift) & pass.value_bits;
}

template <typename Sample>
__device__ Word to_stored(const KernelPass& pass, Word values) {
  return sizeof(Sample) == 1 ? values : values << pass.format.shift;
}

/// The value of one sample. `row` and `column` come from source_row and source_column.
template <typename Sample>
__device__ Word read_sample(const KernelPass& pass, int row, int column, int channel) {
  if (row == kNoSample || column == kNoSample) return pass.outside[channel];
  const auto* samples = reinterpret_cast<const Sample*>(pass.source.row(row));
  return to_values<Sample>(pass, __ldg(samples + column * pass.format.channels + channel));
}

/// Writes the sample at `index` of a row: `value`, or the source's if the channel is not filtered.
template <typename Sample>
__device__ void write_sample(const KernelPass& pass, int index, int y, Word value) {
  const bool filtered =
      pass.filtered == ~0U || has_channel(pass.channels, index % pass.format.channels);
  reinterpret_cast<Sample*>(pass.target.row(y))[index] =
      filtered ? static_cast<Sample>(to_stored<Sample>(pass, value))
               : reinterpret_cast<const Sample*>(pass.source.row(y))[index];
}

/// Takes filtered channels from `result` and the others from `original`.
inline __device__ Word merge_channels(const KernelPass& pass, Word result, Word original) {
  return (result & pass.filtered) | (original & ~pass.filtered);
}

/// Writes rows of stored samples from (`byte_x`, `top`) on, and drops what lies past the plane.
/// `byte_x` is a multiple of the rows' size.
template <int Count, int Rows>
__device__ void write_rows(const KernelPass& pass, int byte_x, int top,
                           const std::array<Words<Count>, Rows>& rows) {
  const int bytes_left = pass.row_bytes - byte_x;
  const auto for_each_row = [&](auto write) {
    std::uint8_t* address = pass.target.row(top) + byte_x;
#pragma unroll
    for (int row = 0; row < Rows; ++row, address += pass.target.stride) {
      if (top + row < pass.format.height) write(address, rows[row]);
    }
  };
  const bool whole = bytes_left >= Count * kWordBytes;
  if (whole && pass.target_alignment >= kWidestAccess<Count>) {
    for_each_row(
        [](auto* to, auto& words) { store_words<Count, kWidestAccess<Count>>(to, words); });
  } else if (whole && pass.target_alignment >= kWordBytes) {
    for_each_row([](auto* to, auto& words) { store_words<Count, kWordBytes>(to, words); });
  } else {
    for_each_row([&](auto* to, auto& words) {
#pragma unroll
      for (int byte = 0; byte < Count * kWordBytes; ++byte) {
        if (byte < bytes_left) to[byte] = words[byte / kWordBytes] >> (byte % kWordBytes * 8);
      }
    });
  }
}

}  // namespace cufilters::cuda
