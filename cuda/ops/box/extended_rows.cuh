// SPDX-License-Identifier: LGPL-2.1-or-later
// The loader of filters that reach far along the rows: strips of up to 16 bytes, in or around the
// plane. A first kernel copies the strips that cannot be loaded whole, so that no thread of the
// filter has a slow path for its block to wait on.
#pragma once

#include "cuda/tiles/strip.cuh"

namespace cufilters::cuda {

template <typename L>
using WideStrip = Strip<L, L::kPixelBytes == 3 ? 4 : 16 / L::kPixelBytes>;

/// Strips count from the plane's left edge, and run from -margin up to end().
template <typename L>
struct ExtendedRows {
  using S = WideStrip<L>;
  using Stored = Words<S::kWords>;
  static constexpr int kStripBytes = sizeof(Stored);

  /// Queues the copy. `reach` is in pixels.
  ExtendedRows(int reach, const Launch& with);

  constexpr int end() const { return inside + margin; }
  constexpr int count() const { return inside + 2 * margin; }

  int margin;
  int inside;    // strips that hold pixels of the plane
  int in_place;  // those of them that are not copied
  Stored outside{};
  TargetPlane copies{};
};

/// One strip's place in every row.
template <typename L>
class StripColumn {
 public:
  using Rows = ExtendedRows<L>;

  __device__ StripColumn(const KernelPass& pass, const Rows& rows, int strip)
      : pass_(pass), rows_(rows), column_(column_of(pass, rows, strip)) {}

  /// Row y may lie anywhere above or below the plane.
  __device__ typename Rows::Stored read(int y) const {
    constexpr int kWords = Rows::S::kWords;
    const int row = source_row(pass_, y);
    if (row == kNoSample) return rows_.outside;
    return pass_.source_alignment >= kWidestAccess<kWords>
               ? load_words<kWords, kWidestAccess<kWords>>(column_.at(row))
               : load_words<kWords, kWordBytes>(column_.at(row));
  }

  __device__ typename Rows::S values(typename Rows::Stored stored) const {
#pragma unroll
    for (Word& word : stored) word = to_values<typename L::Sample>(pass_, word);
    return {0, stored, 0};
  }

 private:
  static __device__ ColumnOf<const std::uint8_t> column_of(const KernelPass& pass, const Rows& rows,
                                                           int strip) {
    if (strip >= 0 && strip < rows.in_place) return {pass.source, 1U * strip * Rows::kStripBytes};
    const unsigned copy = strip + rows.margin - (strip < 0 ? 0 : rows.in_place);
    return {SourcePlane{rows.copies.data, rows.copies.stride}, copy * Rows::kStripBytes};
  }

  const KernelPass& pass_;
  const Rows& rows_;
  ColumnOf<const std::uint8_t> column_;
};

template <typename L>
__global__ void copy_strips_kernel(const __grid_constant__ KernelPass pass,
                                   const ExtendedRows<L> rows) {
  await_earlier_kernels();
  using S = WideStrip<L>;
  using Sample = typename L::Sample;
  const int word = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (word * kWordBytes >= rows.copies.stride || y >= pass.format.height) return;

  int first = word * S::kSamplesPerWord - rows.margin * S::kSamples;
  if (first >= 0) first += rows.in_place * S::kSamples;
  Word values = 0;
#pragma unroll
  for (int i = 0; i < S::kSamplesPerWord; ++i) {
    const int channel = floor_mod(first + i, L::kChannels);
    const int column = source_column(pass, (first + i - channel) / L::kChannels);
    values |= read_sample<Sample>(pass, y, column, channel) << (8 * L::kSampleBytes * i);
  }
  reinterpret_cast<Word*>(rows.copies.row(y))[word] = to_stored<Sample>(pass, values);
}

template <typename L>
ExtendedRows<L>::ExtendedRows(int reach, const Launch& with)
    : margin(ceil_div(reach, S::kPixels)),
      inside(ceil_div(with.pass.format.width, S::kPixels)),
      in_place(KernelPass(with.pass).source_alignment >= kWordBytes
                   ? with.pass.format.width / S::kPixels
                   : 0) {
  const PlaneFormat& format = with.pass.format;
  for (int i = 0; i < S::kSamples; ++i) {
    const Word stored = with.pass.outside[i % L::kChannels] << format.shift;
    outside[i / S::kSamplesPerWord] |= stored << (i % S::kSamplesPerWord * 8 * L::kSampleBytes);
  }
  copies.stride = (count() - in_place) * kStripBytes;
  copies.data =
      with.workspace.margins.reserve<std::uint8_t>(with.allocator, copies.stride * format.height);
  const dim3 threads(8, 32);
  const Grid grid{
      dim3(ceil_div(copies.stride / kWordBytes, threads.x), ceil_div(format.height, threads.y)),
      threads};
  launch_kernel(copy_strips_kernel<L>, grid, with, *this);
}

}  // namespace cufilters::cuda
