// SPDX-License-Identifier: LGPL-2.1-or-later
// The loader of filters that take one channel at a time.
#pragma once

#include "cuda/tiles/plane_io.cuh"

namespace cufilters::cuda {

/// One channel of the pixels at `x`, which may lie anywhere in or around the rows.
template <typename Sample>
class SampleColumn {
 public:
  __device__ SampleColumn(const KernelPass& pass, int x, int channel)
      : pass_(pass),
        column_(source_column(pass, x)),
        outside_(pass.outside[channel]),
        samples_(pass.source, (max(column_, 0) * pass.format.channels + channel) * sizeof(Sample)) {
  }

  /// Of the rows from `top` on, which may lie anywhere. Their loads are in flight together.
  template <int Count>
  __device__ Words<Count> values(int top) const {
    Words<Count> values;
    if (top >= 0 && top + Count <= pass_.format.height && repeats_samples(pass_.border)) {
#pragma unroll
      for (int i = 0; i < Count; ++i) values[i] = load(top + i);
      return values;
    }
    std::array<int, Count> rows;
#pragma unroll
    for (int i = 0; i < Count; ++i) rows[i] = source_row(pass_, top + i);
#pragma unroll
    for (int i = 0; i < Count; ++i) {
      // Loading even where there is no sample keeps this free of branches.
      const Word value = load(max(rows[i], 0));
      values[i] = (rows[i] | column_) < 0 ? outside_ : value;
    }
    return values;
  }

 private:
  __device__ Word load(int row) const {
    return to_values<Sample>(pass_, __ldg(reinterpret_cast<const Sample*>(samples_.at(row))));
  }

  const KernelPass& pass_;
  int column_;
  Word outside_;
  ColumnOf<const std::uint8_t> samples_;
};

}  // namespace cufilters::cuda
