// SPDX-License-Identifier: LGPL-2.1-or-later
// As separable.cuh, for one channel and the radii of every element's defaults. With a fixed radius
// the loops unroll whole, the weights become operands, and a thread's loads all start at once.
#pragma once

#include <algorithm>

#include "cuda/tuning.h"
#include "cuda/weighted_sums.cuh"

namespace cufilters::cuda {
namespace narrow {

constexpr int kRadius = 6;
constexpr int kTaps = 2 * kRadius + 1;
constexpr int kReach = round_up(kRadius, kQuad);
constexpr int kThreads = kNarrowSeparableTuning.threads;
constexpr int kRows = kNarrowSeparableTuning.rows;
constexpr int kLength = kThreads * kQuad - 2 * kReach;  // of a block's results

using Taps = std::array<float, kTaps>;

struct PaddedTerm {
  Taps x;
  Taps y;
};

inline Taps padded(std::span<const float> weights) {
  Taps taps{};
  std::copy(weights.begin(), weights.end(), taps.begin() + (kTaps - weights.size()) / 2);
  return taps;
}

using ColumnSums = Quad[kRows][kThreads];

template <typename Sample, std::size_t Count>
__device__ void sum_columns(const KernelPass& pass, const std::array<PaddedTerm, Count>& terms,
                            int first, int top, ColumnSums* results) {
  const ColumnGroupReader<Sample> reader(pass, first);
  const auto rows = reader.template read_rows<kRows + 2 * kRadius>(top - kRadius);
  Quad sums[Count][kRows]{};
#pragma unroll
  for (int from = 0; from < kRows + 2 * kRadius; ++from) {
    const Quad samples = centred<Sample>(pass, reader.values(rows[from]));
#pragma unroll
    for (std::size_t term = 0; term < Count; ++term) {
#pragma unroll
      for (int to = max(from - 2 * kRadius, 0); to <= min(from, kRows - 1); ++to) {
        Quad& sum = sums[term][to];
#pragma unroll
        for (int x = 0; x < kQuad; ++x) sum[x] = fmaf(terms[term].y[from - to], samples[x], sum[x]);
        if (from - to == kTaps - 1) results[term][to][threadIdx.x] = sum;
      }
    }
  }
}

/// `columns` starts kReach samples left of the results.
inline __device__ Quad sum_row(const Taps& taps, const Quad* columns) {
  std::array<Quad, 1 + 2 * kReach / kQuad> window;
#pragma unroll
  for (std::size_t i = 0; i < window.size(); ++i) window[i] = columns[i];
  Quad sums{};
#pragma unroll
  for (int tap = 0; tap < kTaps; ++tap) {
#pragma unroll
    for (int x = 0; x < kQuad; ++x) {
      const int at = kReach - kRadius + tap + x;
      sums[x] = fmaf(taps[tap], window[at / kQuad][at % kQuad], sums[x]);
    }
  }
  return sums;
}

template <typename L, typename Filter>
__global__ void __launch_bounds__(kThreads, kNarrowSeparableTuning.blocks_per_sm)
    kernel(const __grid_constant__ KernelPass pass, const __grid_constant__ Filter filter,
           const __grid_constant__ std::array<PaddedTerm, Filter::kTerms> terms) {
  __shared__ ColumnSums column_sums[Filter::kTerms];
  const int first = blockIdx.x * kLength + threadIdx.x * kQuad;
  const int top = blockIdx.y * kRows;
  if (first < pass.format.width + 2 * kReach) {
    sum_columns<typename L::Sample>(pass, terms, first - kReach, top, column_sums);
  }
  __syncthreads();
  if (threadIdx.x * kQuad >= kLength || first >= pass.format.width) return;

#pragma unroll 1
  for (int row = 0; row < kRows; row += kQuad) {
    const auto sum_term = [&](int term) {
      Square sums;
#pragma unroll
      for (int i = 0; i < kQuad; ++i) {
        sums[i] = sum_row(terms[term].x, &column_sums[term][row + i][threadIdx.x]);
      }
      return sums;
    };
    Square sums = sum_term(0);
#pragma unroll
    for (int term = 1; term < Filter::kTerms; ++term) add_to(sums, sum_term(term));
    filter.template write<L>(pass, first, top + row, sums);
  }
}

}  // namespace narrow

constexpr bool is_narrow(Window window) {
  return std::max(window.radius_x, window.radius_y) <= narrow::kRadius;
}

template <typename L, typename Filter>
void launch_narrow_separable(const Filter& filter, const Terms<Filter::kTerms>& terms,
                             const Launch& with) {
  std::array<narrow::PaddedTerm, Filter::kTerms> padded;
  std::transform(terms.begin(), terms.end(), padded.begin(), [](const Term& term) {
    return narrow::PaddedTerm{narrow::padded(term.x), narrow::padded(term.y)};
  });
  const PlaneFormat& format = with.pass.format;
  const Grid grid{
      dim3(ceil_div(format.width, narrow::kLength), ceil_div(format.height, narrow::kRows)),
      dim3(narrow::kThreads)};
  launch_kernel(narrow::kernel<L, Filter>, grid, with, filter, padded);
}

}  // namespace cufilters::cuda
