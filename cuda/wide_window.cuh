// SPDX-License-Identifier: LGPL-2.1-or-later
// The driver of symmetric separable filters of any radius. A block sums the columns of a stretch
// of one row into shared memory, then sums along it. A filter supplies:
//
//   Column, Total                          the types of the two sums
//   add_rows(sum, distance, samples)       `samples` is the sum of the two at that distance, or
//   add_columns(total, distance, columns)  the centre alone; distances fall to 0
//   result(total, pass, index, y)          the value of sample `index` in row y
#pragma once

#include <array>

#include "cuda/column_group.cuh"

namespace cufilters::cuda {

constexpr int kWideWindowThreads = 256;
/// Rows of a block. They read mostly the same source rows, which then come from its L1 cache.
constexpr int kWideWindowRows = 4;

/// In samples. Both are multiples of kColumnGroup.
struct Stretch {
  int length;
  int halo;
};

template <typename Sample, typename Filter>
__device__ void sum_column_group(const KernelPass& pass, const Filter& filter, int radius,
                                 int first, int y, typename Filter::Column* columns) {
  const ColumnGroupReader<Sample> reader(pass, first);
  std::array<typename Filter::Column, kColumnGroup> sums{};
  for (int distance = radius; distance >= 0; --distance) {
    const auto above = reader.values(reader.read(y - distance));
    const auto below =
        distance > 0 ? reader.values(reader.read(y + distance)) : ColumnGroup<Sample>{};
#pragma unroll
    for (int i = 0; i < kColumnGroup; ++i) {
      sums[i] = filter.add_rows(sums[i], distance, above.sample(i) + below.sample(i));
    }
  }
#pragma unroll
  for (int i = 0; i < kColumnGroup; ++i) columns[i] = sums[i];
}

template <typename Sample, typename Filter>
__global__ void __launch_bounds__(kWideWindowThreads)
    wide_window_kernel(const __grid_constant__ KernelPass pass, const Filter filter, Window window,
                       Stretch stretch) {
  extern __shared__ Word shared_words[];
  auto* columns = reinterpret_cast<typename Filter::Column*>(shared_words);
  const int first = blockIdx.x * stretch.length;
  const int length = min(stretch.length, pass.format.row_samples() - first);
  const int top = blockIdx.y * kWideWindowRows;

  for (int y = top; y < min(top + kWideWindowRows, pass.format.height); ++y) {
    for (int i = threadIdx.x * kColumnGroup; i < length + 2 * stretch.halo;
         i += kWideWindowThreads * kColumnGroup) {
      sum_column_group<Sample>(pass, filter, window.radius_y, first - stretch.halo + i, y,
                               columns + i);
    }
    __syncthreads();
    for (int i = threadIdx.x; i < length; i += kWideWindowThreads) {
      const auto* centre = columns + stretch.halo + i;
      typename Filter::Total total{};
      for (int distance = window.radius_x; distance > 0; --distance) {
        const int reach = distance * pass.format.channels;
        total = filter.add_columns(total, distance, centre[-reach] + centre[reach]);
      }
      total = filter.add_columns(total, 0, *centre);
      write_sample<Sample>(pass, first + i, y, filter.result(total, pass, first + i, y));
    }
    __syncthreads();
  }
}

template <typename Filter>
void launch_wide_window(const Filter& filter, Window window, const Launch& with) {
  const PlaneFormat& format = with.pass.format;
  const int halo = round_up(window.radius_x * format.channels, kColumnGroup);
  // A narrow halo leaves one group for each thread; a wide one is shared by a long stretch.
  constexpr int kOneRound = kWideWindowThreads * kColumnGroup;
  const Stretch stretch{halo <= kOneRound / 8 ? kOneRound - 2 * halo : 4 * kOneRound, halo};
  const Grid grid{dim3(ceil_div(format.row_samples(), stretch.length),
                       ceil_div(format.height, kWideWindowRows)),
                  dim3(kWideWindowThreads),
                  (stretch.length + 2 * halo) * sizeof(typename Filter::Column)};
  with_sample_type(format, [&]<typename Sample>(Sample) {
    launch_kernel(wide_window_kernel<Sample, Filter>, grid, with, filter, window, stretch);
  });
}

}  // namespace cufilters::cuda
