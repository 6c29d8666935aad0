// SPDX-License-Identifier: LGPL-2.1-or-later
// The loader of filters that run down the rows: four neighbouring samples of any layout.
#pragma once

#include <array>

#include "cuda/tiles/strip.cuh"

namespace cufilters::cuda {

constexpr int kColumnGroup = 4;

/// Only its own samples are set, not its neighbours.
template <typename Sample>
using ColumnGroup = Strip<Layout<Sample, 1>, kColumnGroup>;

template <typename Sample>
class ColumnGroupReader {
 public:
  static constexpr int kWords = ColumnGroup<Sample>::kWords;
  using Stored = Words<kWords>;

  /// `first` is a multiple of kColumnGroup, counted in samples, anywhere in or around the rows.
  __device__ ColumnGroupReader(const KernelPass& pass, int first)
      : pass_(pass),
        whole_(first >= 0 && first + kColumnGroup <= pass.format.row_samples() &&
               pass.source_alignment >= kWordBytes) {
#pragma unroll
    for (int i = 0; i < kColumnGroup; ++i) indices_[i] = first + i;
    if (!whole_ || !repeats_samples(pass.border)) find_samples(first);
  }

  /// The rows from `top` on, which may lie anywhere. Their loads are in flight together.
  template <int Count>
  __device__ std::array<Stored, Count> read_rows(int top) const {
    std::array<Stored, Count> groups;
    const int last = pass_.format.height - 1;
    const ColumnOf column(pass_.source, indices_[0] * sizeof(Sample));
    if (whole_ && top >= 0 && top + Count - 1 <= last) {
#pragma unroll
      for (int i = 0; i < Count; ++i)
        groups[i] = load_words<kWords, kWordBytes>(column.at(top + i));
      return groups;
    }

    std::array<int, Count> rows;
#pragma unroll
    for (int i = 0; i < Count; ++i) rows[i] = __vimin_s32_relu(top + i, last);
    if (pass_.border != Border::replicate) {
#pragma unroll
      for (int i = 0; i < Count; ++i) rows[i] = source_row(pass_, top + i);
    }
    if (whole_ && repeats_samples(pass_.border)) {
#pragma unroll
      for (int i = 0; i < Count; ++i)
        groups[i] = load_words<kWords, kWordBytes>(column.at(rows[i]));
      return groups;
    }
#pragma unroll
    for (int i = 0; i < Count; ++i) groups[i] = gather(rows[i]);
    return groups;
  }

  __device__ Stored read(int y) const {
    return read_rows<1>(y)[0];
  }

  __device__ ColumnGroup<Sample> values(Stored stored) const {
#pragma unroll
    for (Word& word : stored) word = to_values<Sample>(pass_, word);
    return {0, stored, 0};
  }

 private:
  __device__ void find_samples(int first) {
    const int channels = pass_.format.channels;
    int channel = floor_mod(first, channels);
    int x = (first - channel) / channels;
    Words<kColumnGroup> outside;
    Words<kColumnGroup> missing;
#pragma unroll
    for (int i = 0; i < kColumnGroup; ++i) {
      const int column = source_column(pass_, x);
      indices_[i] = max(column, 0) * channels + channel;
      outside[i] = pass_.outside[channel] << pass_.format.shift;
      missing[i] = column == kNoSample ? ~0U : 0;
      if (++channel == channels) {
        channel = 0;
        ++x;
      }
    }
    outside_ = ColumnGroup<Sample>::pack(outside);
    missing_ = ColumnGroup<Sample>::pack(missing);
  }

  /// Loading even where there is no sample keeps this free of branches, so the loads overlap.
  __device__ Stored gather(int row) const {
    const auto* start = reinterpret_cast<const Sample*>(ColumnOf(pass_.source, 0).at(max(row, 0)));
    Words<kColumnGroup> samples;
#pragma unroll
    for (int i = 0; i < kColumnGroup; ++i) samples[i] = __ldg(start + indices_[i]);
    Stored stored = ColumnGroup<Sample>::pack(samples);
#pragma unroll
    for (int i = 0; i < kWords; ++i) {
      const Word missing = row == kNoSample ? ~0U : missing_[i];
      stored[i] = (stored[i] & ~missing) | (outside_[i] & missing);
    }
    return stored;
  }

  const KernelPass& pass_;
  bool whole_;
  std::array<unsigned, kColumnGroup> indices_;
  Stored outside_{};
  Stored missing_{};  // the bits of samples that lie outside in every row
};

}  // namespace cufilters::cuda
