// SPDX-License-Identifier: LGPL-2.1-or-later
// The loader of filters that run down the rows: four neighbouring samples of any layout.
#pragma once

#include <array>

#include "cuda/patch.cuh"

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
               pass.source_alignment >= kWordBytes),
        indices_{first} {
    if (whole_ && repeats_samples(pass.border)) return;
    const int channels = pass.format.channels;
    int channel = floor_mod(first, channels);
    int x = (first - channel) / channels;
    Words<kColumnGroup> outside;
#pragma unroll
    for (int i = 0; i < kColumnGroup; ++i) {
      indices_[i] = source_column(pass, x) * channels + channel;
      outside[i] = pass.outside[channel] << pass.format.shift;
      if (++channel == channels) {
        channel = 0;
        ++x;
      }
    }
    outside_ = ColumnGroup<Sample>::pack(outside);
  }

  /// Row y may lie anywhere. The load stays in flight until values() needs it.
  __device__ Stored read(int y) const {
    const int row = source_row(pass_, y);
    if (row == kNoSample) return outside_;
    const std::uint8_t* start = ColumnOf(pass_.source, 0).at(row);
    if (whole_) return load_words<kWords, kWordBytes>(start + indices_[0] * sizeof(Sample));

    const ColumnGroup<Sample> outside{0, outside_, 0};
    Words<kColumnGroup> samples;
#pragma unroll
    for (int i = 0; i < kColumnGroup; ++i) {
      samples[i] = indices_[i] < 0 ? outside.sample(i)
                                   : __ldg(reinterpret_cast<const Sample*>(start) + indices_[i]);
    }
    return ColumnGroup<Sample>::pack(samples);
  }

  __device__ ColumnGroup<Sample> values(Stored stored) const {
#pragma unroll
    for (Word& word : stored) word = to_values<Sample>(pass_, word);
    return {0, stored, 0};
  }

 private:
  const KernelPass& pass_;
  bool whole_;
  std::array<int, kColumnGroup> indices_;  // negative where there is no sample
  Stored outside_{};
};

}  // namespace cufilters::cuda
