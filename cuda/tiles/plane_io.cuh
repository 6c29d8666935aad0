// SPDX-License-Identifier: LGPL-2.1-or-later
// Words in and out of a plane. Borders, row tails, alignment and the position of a value in its
// sample are handled here, and in the loaders and writers that are built on this.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "core/frame/border.h"
#include "cuda/tiles/launch.cuh"

namespace cufilters::cuda {

template <int Count>
using Words = std::array<Word, Count>;

/// The widest access, in bytes, that divides `Count` words.
template <int Count>
constexpr int kWidestAccess = Count % 4 == 0 ? 16 : (Count % 2 == 0 ? 8 : 4);

template <int Bytes>
using Access = std::conditional_t<Bytes == 16, uint4, std::conditional_t<Bytes == 8, uint2, Word>>;

/// Telling the compiler that the kernel never writes a source lets it move loads past stores,
/// which it needs to stay within its registers.
enum class Memory { source, written };

template <int Count, int AccessBytes, Memory From = Memory::source>
__device__ Words<Count> load_words(const std::uint8_t* address) {
  Words<Count> words;
#pragma unroll
  for (int i = 0; i < Count * kWordBytes / AccessBytes; ++i) {
    const auto* from = reinterpret_cast<const Access<AccessBytes>*>(address) + i;
    const auto access = From == Memory::source ? __ldg(from) : *from;
    memcpy(&words[i * AccessBytes / kWordBytes], &access, AccessBytes);
  }
  return words;
}

template <int Count, int AccessBytes>
__device__ void store_words(std::uint8_t* address, const Words<Count>& words) {
#pragma unroll
  for (int i = 0; i < Count * kWordBytes / AccessBytes; ++i) {
    Access<AccessBytes> access;
    memcpy(&access, &words[i * AccessBytes / kWordBytes], AccessBytes);
    reinterpret_cast<Access<AccessBytes>*>(address)[i] = access;
  }
}

/// The addresses of one byte in each row of a plane. Unsigned 32-bit factors halve their cost.
template <typename Byte>
class ColumnOf {
 public:
  __device__ ColumnOf(PlaneView<Byte> plane, unsigned byte_x)
      : top_(plane.data + byte_x), stride_(plane.stride) {}

  __device__ Byte* at(unsigned row) const { return top_ + std::size_t{row} * stride_; }

 private:
  Byte* top_;
  unsigned stride_;
};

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

}  // namespace cufilters::cuda
