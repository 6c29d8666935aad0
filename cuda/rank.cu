// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/kernels.h"
#include "cuda/pairs.cuh"
#include "cuda/stencil.cuh"

namespace cufilters::cuda {
namespace {

/// With each row's three samples sorted, the median is the middle of the greatest low, the middle
/// middle and the least high.
struct Median3x3 : PairSorter {
  template <typename S>
  using Digest = std::array<SortedPairs, S::kPairs>;

  template <typename S>
  __device__ Digest<S> digest(const S& strip) const {
    using Sample = typename S::Sample;
    const auto pair = [&](int index) { return comparable<Sample>(strip.pair(index)); };
    Digest<S> sorted;
#pragma unroll
    for (int i = 0; i < S::kPairs; ++i) {
      sorted[i] = sort<Sample>(pair(i - S::kChannels), pair(i), pair(i + S::kChannels));
    }
    return sorted;
  }

  template <typename S>
  __device__ auto combine(const Digest<S>& a, const Digest<S>& b, const Digest<S>& c, int,
                          int) const {
    using Sample = typename S::Sample;
    Words<S::kPairs> medians;
#pragma unroll
    for (int i = 0; i < S::kPairs; ++i) {
      medians[i] = sort<Sample>(greatest<Sample>(a[i].low, b[i].low, c[i].low),
                                sort<Sample>(a[i].middle, b[i].middle, c[i].middle).middle,
                                least<Sample>(a[i].high, b[i].high, c[i].high))
                       .middle;
    }
    return S::pack_pairs(medians);
  }
};

template <typename Sample>
__device__ int count_below(const KernelPass& pass, Window window, int x, int y, int channel,
                           Word limit) {
  const int left = x - window.radius_x;
  const bool columns_inside = left >= 0 && x + window.radius_x < pass.format.width;
  int count = 0;
  for (int dy = -window.radius_y; dy <= window.radius_y; ++dy) {
    const int row = source_row(pass, y + dy);
    if (columns_inside && row != kNoSample) {
      const Sample* sample = reinterpret_cast<const Sample*>(pass.source.row(row)) +
                             left * pass.format.channels + channel;
      for (int dx = 0; dx < window.width(); ++dx, sample += pass.format.channels) {
        count += to_values<Sample>(pass, __ldg(sample)) < limit;
      }
    } else {
      for (int dx = 0; dx < window.width(); ++dx) {
        count += read_sample<Sample>(pass, row, source_column(pass, left + dx), channel) < limit;
      }
    }
  }
  return count;
}

/// Any window and rank: builds the result from its top bit down, as the largest value that has at
/// most `index` samples below it.
template <typename Sample>
__global__ void select_kernel(const __grid_constant__ KernelPass pass, const Rank op) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (index >= pass.format.row_samples() || y >= pass.format.height) return;

  const int x = index / pass.format.channels;
  const int channel = index % pass.format.channels;
  Word result = 0;
  for (Word bit = pass.format.mid_value(); bit != 0; bit >>= 1) {
    if (count_below<Sample>(pass, op.window, x, y, channel, result | bit) <= op.index) {
      result |= bit;
    }
  }
  write_sample<Sample>(pass, index, y, result);
}

}  // namespace

void launch(const Rank& op, const Launch& with) {
  const PlaneFormat& format = with.pass.format;
  if (op.is_3x3_median()) {
    return with_layout(format, [&]<typename L>(L) { launch_stencil<L>(Median3x3{}, with); });
  }
  constexpr int kRows = 8;
  const Grid grid{dim3(ceil_div(format.row_samples(), kWarpSize), ceil_div(format.height, kRows)),
                  dim3(kWarpSize, kRows)};
  with_sample_type(format, [&]<typename Sample>(Sample) {
    launch_kernel(select_kernel<Sample>, grid, with, op);
  });
}

}  // namespace cufilters::cuda
