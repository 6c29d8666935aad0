// SPDX-License-Identifier: LGPL-2.1-or-later
// The driver of sums of separable kernels. A block sums the columns of a few bands of four rows
// into shared memory, then sums along them. A filter supplies:
//
//   kTerms                   how many kernels are added up
//   kNarrowRadii             the radii that get a kernel of their own, in rising order
//   kReadsOriginals, levels  the last step, as in AddOffsets
#pragma once

#include "cuda/tiles/narrow_separable.cuh"
#include "cuda/tiles/roi.cuh"
#include "cuda/tiles/wide_columns.cuh"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace wide {

template <typename Sample>
__device__ Run<Sample, kLongRun> read_run(const KernelPass& pass, int first, int y) {
  const auto* row = reinterpret_cast<const Sample*>(pass.source.row(y));
  constexpr int kWords = kLongRun * sizeof(Sample) / kWordBytes;
  if (first + kLongRun <= pass.format.row_samples() && pass.source_alignment >= kWordBytes)
    return load_words<kWords, kWordBytes>(reinterpret_cast<const std::uint8_t*>(row + first));
  Words<kLongRun> samples;
#pragma unroll
  for (int i = 0; i < kLongRun; ++i)
    samples[i] = __ldg(row + min(first + i, pass.format.row_samples() - 1));
  return Strip<Layout<Sample, 1>, kLongRun>::pack(samples);
}

/// The sums of the columns, the weights, and the rows' addresses.
inline std::size_t shared_bytes(const Shape& shape, int terms) {
  return (terms * shape.rows() * shape.pitch() + shape.weight_quads(terms)) * sizeof(Quad) +
         (shape.steps() + 1) * sizeof(RowStarts);
}

template <typename L, typename Filter>
__global__ void __launch_bounds__(kThreads, kSeparableTuning.blocks_per_sm)
    kernel(const __grid_constant__ KernelPass pass, const __grid_constant__ Filter filter,
           const __grid_constant__ Shape shape, const Quad* __restrict__ coefficients) {
  await_earlier_kernels();
  extern __shared__ Quad column_sums[];
  Quad* weights = column_sums + Filter::kTerms * shape.rows() * shape.pitch();
  auto* rows = reinterpret_cast<RowStarts*>(weights + shape.weight_quads(Filter::kTerms));
  const RowWeights& along = shape.along_rows;
  const int left = blockIdx.x * shape.length;
  const int length = min(shape.length, pass.format.row_samples() - left);
  const int top = blockIdx.y * shape.rows();
  if (are_samples_outside_roi(pass, left, top, length, shape.rows())) return;

#pragma unroll 1
  for (int i = threadIdx.x; i < shape.weight_quads(Filter::kTerms); i += kThreads)
    weights[i] = coefficients[i];
#pragma unroll 1
  for (int i = threadIdx.x; i < (shape.steps() + 1) * kQuad; i += kThreads) {
    rows[i / kQuad][i % kQuad] =
        pass.source.row(max(source_row(pass, top - shape.radius_y + i), 0));
  }
  __syncthreads();
  const int runs = round_up(ceil_div(length, kLongRun), RunPlace<kQuad>::kAbreast);
  const int lane = threadIdx.x % kWarpSize;
#pragma unroll 1
  for (int x = (threadIdx.x - lane) * kColumns; x < runs * kLongRun + along.overhang;
       x += kThreads * kColumns) {
    sum_columns<Filter::kTerms, L>(pass, left - along.reach + x + lane, rows, top - shape.radius_y,
                                   shape, weights + Filter::kTerms * along.quads,
                                   reinterpret_cast<float*>(column_sums) + x + lane);
  }
  __syncthreads();

#pragma unroll 1
  for (unsigned task = threadIdx.x; task < shape.rows() * runs; task += kThreads) {
    const RunPlace<kQuad> place(task % (kQuad * runs));
    const int y = task / (kQuad * runs) * kQuad + place.row;
    const int first = left + place.quad * kQuad;
    if (first >= pass.format.row_samples() || top + y >= pass.format.height) continue;
    const auto sum_term = [&](int term) {
      return sum_long_run<L::kChannels>(
          column_sums + (term * shape.rows() + y) * shape.pitch() + place.quad,
          weights + term * along.quads, along.quads);
    };
    Run<typename L::Sample, kLongRun> originals{};
    if (Filter::kReadsOriginals || (L::kChannels == 4 && pass.filtered != ~0U))
      originals = read_run<typename L::Sample>(pass, first, top + y);
    Floats<kLongRun> sums = sum_term(0);
#pragma unroll
    for (int term = 1; term < Filter::kTerms; ++term) add_to(sums, sum_term(term));
    const auto levels = filter.template levels<L>(pass, first, sums, originals);
    write_strip(pass, first * L::kSampleBytes, top + y, to_run<L>(pass, levels, originals));
  }
}

}  // namespace wide

template <typename L, typename Filter>
void launch_separable(const Filter& filter, const Terms<Filter::kTerms>& terms,
                      const Launch& with) {
  if (try_narrow_separable<L>(filter, terms, with)) return;
  const wide::Shape shape(terms[0].window(), with.pass.format, Filter::kTerms);
  const Grid grid{shape.blocks(with.pass.format), dim3(wide::kThreads),
                  wide::shared_bytes(shape, Filter::kTerms)};
  launch_kernel(wide::kernel<L, Filter>, grid, with, filter, shape,
                with.coefficients<Quad>([&] { return wide::coefficients(terms, shape); }));
}

}  // namespace cufilters::cuda
