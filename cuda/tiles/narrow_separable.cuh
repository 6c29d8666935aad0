// SPDX-License-Identifier: LGPL-2.1-or-later
// As separable.cuh, for the radii of the elements' defaults. With a fixed radius the loops unroll
// whole, the weights become operands, and a thread's loads all start at once.
//
// Down the columns a thread takes four samples. Along the rows it takes a run of 16 bytes, whose
// sums share most of what they read: shared memory would otherwise set the pace.
#pragma once

#include <algorithm>

#include "cuda/tiles/roi.cuh"
#include "cuda/tiles/tuning.h"
#include "cuda/tiles/weighted_sums.cuh"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace narrow {

template <typename PixelLayout, int Radius, int TermCount>
struct Form {
  using L = PixelLayout;
  using Sample = typename L::Sample;
  static constexpr int kRadius = Radius;
  static constexpr int kTaps = 2 * Radius + 1;
  static constexpr int kTerms = TermCount;
  static constexpr NarrowSeparableTuning kTuning = narrow_separable_tuning(TermCount);
  static constexpr int kThreads = kTuning.threads;
  static constexpr int kRows = kTuning.rows;
  static constexpr int kRunBytes = 16;
  static constexpr int kRun = kRunBytes / L::kSampleBytes;
  static constexpr int kRunQuads = kRun / kQuad;
  static constexpr int kReach = round_up(Radius * L::kChannels, kQuad);
  static constexpr int kLength = (kThreads * kQuad - 2 * kReach) / kRun * kRun;  // of the results

  struct PaddedTerm {
    Floats<kTaps> x;
    Floats<kTaps> y;
  };
  using PaddedTerms = std::array<PaddedTerm, TermCount>;

  // The padding is for RunPlace.
  using ColumnSums = Quad[TermCount][kRows][kThreads + 1];
  using Originals = Run<Sample, kQuad>[kRows][kThreads + RunPlace<kRunQuads>::kLanes];

  static Floats<kTaps> padded(std::span<const float> weights) {
    Floats<kTaps> taps{};
    std::copy(weights.begin(), weights.end(), taps.begin() + (kTaps - weights.size()) / 2);
    return taps;
  }
};

template <typename F, typename Rows>
__device__ void sum_columns(const KernelPass& pass, const typename F::PaddedTerms& terms,
                            const Rows& rows, typename F::ColumnSums& results) {
  Quad sums[F::kTerms][F::kRows]{};
#pragma unroll
  for (int from = 0; from < F::kRows + 2 * F::kRadius; ++from) {
    const Quad samples = centred_quad<typename F::Sample>(pass, rows[from]);
#pragma unroll
    for (int term = 0; term < F::kTerms; ++term) {
#pragma unroll
      for (int to = max(from - 2 * F::kRadius, 0); to <= min(from, F::kRows - 1); ++to) {
        Quad& sum = sums[term][to];
#pragma unroll
        for (int x = 0; x < kQuad; ++x) sum[x] = fmaf(terms[term].y[from - to], samples[x], sum[x]);
        if (from - to == F::kTaps - 1) results[term][to][threadIdx.x] = sum;
      }
    }
  }
}

/// `columns` starts kReach samples left of the run.
template <typename F>
__device__ Floats<F::kRun> sum_row(const Floats<F::kTaps>& taps, const Quad* columns) {
  constexpr int kChannels = F::L::kChannels;
  Floats<F::kRun> sums{};
  add_along_row<kChannels, F::kReach - F::kRadius * kChannels>(sums, taps, columns);
  return sums;
}

template <typename F, typename Filter>
__global__ void __launch_bounds__(F::kThreads, F::kTuning.blocks_per_sm)
    kernel(const __grid_constant__ KernelPass pass, const __grid_constant__ Filter filter,
           const __grid_constant__ typename F::PaddedTerms terms) {
  await_earlier_kernels();
  using L = typename F::L;
  constexpr bool kKeepsOriginals = Filter::kReadsOriginals || L::kChannels == 4;
  constexpr int kRunWords = F::kRunBytes / kWordBytes;
  __shared__ typename F::ColumnSums column_sums;
  __shared__ alignas(F::kRunBytes) typename F::Originals kept;
  const int left = blockIdx.x * F::kLength;
  const int top = blockIdx.y * F::kRows;
  if (are_samples_outside_roi(pass, left, top, F::kLength, F::kRows)) return;
  const int row_samples = pass.row_bytes / L::kSampleBytes;

  if (const int x = threadIdx.x * kQuad - F::kReach; left + x < row_samples + F::kReach) {
    const ColumnGroupReader<typename F::Sample> reader(pass, left + x);
    const auto rows = reader.template read_rows<F::kRows + 2 * F::kRadius>(top - F::kRadius);
    if (kKeepsOriginals && x >= 0) {
#pragma unroll
      for (int y = 0; y < F::kRows; ++y) kept[y][x / kQuad] = rows[F::kRadius + y];
    }
    sum_columns<F>(pass, terms, rows, column_sums);
  }
  __syncthreads();

  const auto [quad, first_row] = RunPlace<F::kRunQuads>(threadIdx.x);
  const int first = left + quad * kQuad;
  if (quad * kQuad >= F::kLength || first >= row_samples) return;
  const int byte_x = first * L::kSampleBytes;
#pragma unroll 1
  for (int y = first_row; y < F::kRows; y += F::kRunQuads) {
    auto sums = sum_row<F>(terms[0].x, &column_sums[0][y][quad]);
#pragma unroll
    for (int term = 1; term < F::kTerms; ++term) {
      add_to(sums, sum_row<F>(terms[term].x, &column_sums[term][y][quad]));
    }
    Words<kRunWords> originals{};
    if constexpr (kKeepsOriginals) {
      originals = load_words<kRunWords, F::kRunBytes, Memory::written>(
          reinterpret_cast<const std::uint8_t*>(&kept[y][quad]));
    }
    const auto levels = filter.template levels<L>(pass, first, sums, originals);
    write_strip(pass, byte_x, top + y, to_run<L>(pass, levels, originals));
  }
}

}  // namespace narrow

/// Launches the first of the filter's narrow kernels, from `Index` on, that the window fits.
template <typename L, std::size_t Index = 0, typename Filter>
bool try_narrow_separable(const Filter& filter, const Terms<Filter::kTerms>& terms,
                          const Launch& with) {
  if constexpr (Index == Filter::kNarrowRadii.size()) {
    return false;
  } else {
    using F = narrow::Form<L, Filter::kNarrowRadii[Index], Filter::kTerms>;
    const Window window = terms[0].window();
    if (std::max(window.radius_x, window.radius_y) > F::kRadius) {
      return try_narrow_separable<L, Index + 1>(filter, terms, with);
    }
    typename F::PaddedTerms padded;
    std::transform(terms.begin(), terms.end(), padded.begin(), [](const Term& term) {
      return typename F::PaddedTerm{F::padded(term.x), F::padded(term.y)};
    });
    const PlaneFormat& format = with.pass.format;
    const Grid grid{
        dim3(ceil_div(format.row_samples(), F::kLength), ceil_div(format.height, F::kRows)),
        dim3(F::kThreads)};
    launch_kernel(narrow::kernel<F, Filter>, grid, with, filter, padded);
    return true;
  }
}

}  // namespace cufilters::cuda
