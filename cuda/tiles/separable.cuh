// SPDX-License-Identifier: LGPL-2.1-or-later
// The driver of sums of separable kernels. A block sums the columns of a stretch of four rows into
// shared memory, then sums along them. A filter supplies:
//
//   kTerms                   how many kernels are added up
//   kNarrowRadii             the radii that get a kernel of their own, in rising order
//   kReadsOriginals, levels  the last step, as in AddOffsets
#pragma once

#include "cuda/tiles/narrow_separable.cuh"
#include "cuda/tiles/roi.cuh"
#include "cuda/tiles/tuning.h"
#include "cuda/tiles/weighted_sums.cuh"

namespace cufilters::cuda {

struct SeparableShape {
  SeparableShape(Window window, int channels)
      : along_rows(window.radius_x, channels),
        radius_y(window.radius_y),
        quads_y(column_quads(radius_y)),
        // A narrow kernel leaves one square for each thread; a wide one shares a longer stretch.
        pitch(kSeparableThreads * (along_rows.overhang <= kSeparableThreads ? 1 : 2)),
        length(pitch * kQuad - along_rows.overhang) {}

  RowWeights along_rows;
  int radius_y;
  int quads_y;
  int pitch;   // of shared memory, in quads
  int length;  // of a block's results, in samples
};

template <std::size_t Count>
Coefficients separable_coefficients(const Terms<Count>& terms, const SeparableShape& shape) {
  Coefficients words;
  for (const Term& term : terms) append_padded(words, term.y, 0, shape.quads_y);
  for (const Term& term : terms) {
    append_padded(words, term.x, shape.along_rows.lead, shape.along_rows.quads);
  }
  return words;
}

template <typename L, typename Filter>
__global__ void __launch_bounds__(kSeparableThreads, kSeparableBlocksPerSm)
    separable_kernel(const __grid_constant__ KernelPass pass, const __grid_constant__ Filter filter,
                     const SeparableShape shape, const Quad* __restrict__ weights) {
  await_earlier_kernels();
  extern __shared__ Quad column_sums[];
  const RowWeights& along = shape.along_rows;
  const int first = blockIdx.x * shape.length;
  const int length = min(shape.length, pass.format.row_samples() - first);
  const int top = blockIdx.y * kQuad;
  if (are_samples_outside_roi(pass, first, top, length, kQuad)) return;

#pragma unroll 1
  for (int quad = threadIdx.x; quad * kQuad < length + along.overhang; quad += kSeparableThreads) {
    const ColumnGroupReader<typename L::Sample> reader(pass, first - along.reach + quad * kQuad);
    const auto sums =
        sum_columns<Filter::kTerms>(pass, reader, top - shape.radius_y, weights, shape.quads_y);
#pragma unroll
    for (int row = 0; row < Filter::kTerms * kQuad; ++row) {
      column_sums[row * shape.pitch + quad] = sums[row / kQuad][row % kQuad];
    }
  }
  __syncthreads();

  const auto sum_term = [&](int term, int quad) {
    return sum_rows<L::kChannels>(column_sums + term * kQuad * shape.pitch + quad, shape.pitch,
                                  weights + Filter::kTerms * shape.quads_y + term * along.quads,
                                  along.quads);
  };
#pragma unroll 1
  for (int quad = threadIdx.x; quad * kQuad < length; quad += kSeparableThreads) {
    Square sums = sum_term(0, quad);
#pragma unroll
    for (int term = 1; term < Filter::kTerms; ++term) add_to(sums, sum_term(term, quad));
    write_square<L>(pass, first + quad * kQuad, top, sums, filter);
  }
}

template <typename L, typename Filter>
void launch_separable(const Filter& filter, const Terms<Filter::kTerms>& terms,
                      const Launch& with) {
  const Window window = terms[0].window();
  if (try_narrow_separable<L>(filter, terms, with)) return;
  const PlaneFormat& format = with.pass.format;
  const SeparableShape shape(window, format.channels);
  const Grid grid{
      dim3(ceil_div(format.row_samples(), shape.length), ceil_div(format.height, kQuad)),
      dim3(kSeparableThreads), Filter::kTerms * kQuad * shape.pitch * sizeof(Quad)};
  launch_kernel(separable_kernel<L, Filter>, grid, with, filter, shape,
                with.coefficients<Quad>([&] { return separable_coefficients(terms, shape); }));
}

}  // namespace cufilters::cuda
