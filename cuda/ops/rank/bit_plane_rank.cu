// SPDX-License-Identifier: LGPL-2.1-or-later
// Any rank of a window of a few words' samples. A thread keeps its window as bit planes, one bit
// for each sample, and builds the result from its top bit down by counting bits.
#include "cuda/ops/rank/methods.h"
#include "cuda/ops/rank/sample_column.cuh"
#include "cuda/tiles/bits.cuh"
#include "cuda/tiles/roi.cuh"
#include "cuda/tiles/tuning.h"

namespace cufilters::cuda {
namespace {

constexpr BitPlaneTuning kTuning = kBitPlaneTuning;

template <int Depth>
using SampleOf = std::conditional_t<Depth == 8, std::uint8_t, std::uint16_t>;

/// The bit planes of 32 neighbouring samples.
template <int Depth>
struct alignas(16) Slice {
  Words<Depth> planes;
};

/// The samples under a block's windows: `columns` of slices, each `rows` high.
struct SliceTile {
  explicit constexpr SliceTile(Window window)
      : columns(kTuning.warps + ceil_div(window.width(), kWordBits)),
        rows(kTuning.rows + 2 * window.radius_y) {}

  template <int Depth>
  constexpr std::size_t bytes() const {
    return columns * rows * sizeof(Slice<Depth>);
  }

  int columns;
  int rows;
};

/// A lane packs its sample of a few rows into a word, and the warp transposes those words.
template <int Depth>
__device__ void load_slices(const KernelPass& pass, SliceTile tile, int left, int top, int channel,
                            Slice<Depth>* slices) {
  constexpr int kRowsInWord = kWordBits / Depth;
  constexpr int kWords = 2;
  constexpr int kRows = kWords * kRowsInWord;
  const int groups = ceil_div(tile.rows, kRows);
  const int own_row = threadIdx.x / Depth;
  for (int task = threadIdx.y; task < tile.columns * groups; task += kTuning.warps) {
    const int column = task % tile.columns;
    const int first_row = task / tile.columns * kRows;
    const SampleColumn<SampleOf<Depth>> samples(pass, left + column * kWordBits + threadIdx.x,
                                                channel);
    const auto values = samples.template values<kRows>(top + first_row);
    Words<kWords> words{};
#pragma unroll
    for (int row = 0; row < kRows; ++row)
      words[row / kRowsInWord] += values[row] << row % kRowsInWord * Depth;
    transpose_bits<kWords>(words);
#pragma unroll
    for (int i = 0; i < kWords; ++i) {
      const int row = first_row + i * kRowsInWord + own_row;
      if (own_row < kRowsInWord && row < tile.rows) {
        slices[row * tile.columns + column].planes[threadIdx.x % Depth] = words[i];
      }
    }
  }
  __syncthreads();
}

/// One thread's window. The newest samples are in the top bits.
template <int Depth, int Count>
class BitPlanes {
 public:
  /// Takes in up to 32 samples, from the lane's own in the first of two slices.
  __device__ void shift_in(const Slice<Depth>* slices, int samples) {
    const Slice<Depth> first = slices[0];
    const Slice<Depth> second = slices[1];
#pragma unroll
    for (int bit = 0; bit < Depth; ++bit) {
      const Word row = __funnelshift_r(first.planes[bit], second.planes[bit], threadIdx.x);
      Words<Count>& plane = planes_[bit];
#pragma unroll
      for (int i = 0; i < Count; ++i) {
        plane[i] = __funnelshift_rc(plane[i], i + 1 < Count ? plane[i + 1] : row, samples);
      }
    }
  }

  /// The sample at `index` of the newest `area`, sorted.
  __device__ Word select(int area, Word index) const {
    Words<Count> candidates;
#pragma unroll
    for (int i = 0; i < Count; ++i) candidates[i] = ~low_bits((Count - i) * kWordBits - area);
    Word less_all_ones = 0;
#pragma unroll
    for (int bit = Depth - 1; bit >= 0; --bit) {
      int among_ones = index;
#pragma unroll
      for (int i = 0; i < Count; ++i) among_ones -= __popc(candidates[i] & ~planes_[bit][i]);
      const Word is_zero = among_ones >> (kWordBits - 1);
      index = min(index, static_cast<Word>(among_ones));
      less_all_ones = 2 * less_all_ones + is_zero;
#pragma unroll
      for (int i = 0; i < Count; ++i) candidates[i] &= planes_[bit][i] ^ is_zero;
    }
    return less_all_ones + (1 << Depth) - 1;
  }

 private:
  std::array<Words<Count>, Depth> planes_{};
};

template <int Depth, int Count>
__global__ void __launch_bounds__(kTuning.warps* kWarpSize)
    bit_plane_kernel(const __grid_constant__ KernelPass pass, const Rank op, const SliceTile tile) {
  await_earlier_kernels();
  using Sample = SampleOf<Depth>;
  extern __shared__ uint4 shared_memory[];
  auto* slices = reinterpret_cast<Slice<Depth>*>(shared_memory);
  const Window window = op.window;
  const int channel = blockIdx.x % pass.format.channels;
  const bool filtered = has_channel(pass.channels, channel);
  const int left = blockIdx.x / pass.format.channels * kTuning.warps * kWarpSize;
  const int top = blockIdx.y * kTuning.rows;
  if (is_outside_roi(pass, left, top, kTuning.warps * kWarpSize, kTuning.rows)) return;
  if (filtered) {
    load_slices(pass, tile, left - window.radius_x, top - window.radius_y, channel, slices);
  }

  const int x = left + threadIdx.y * kWarpSize + threadIdx.x;
  if (x >= pass.format.width) return;
  const int index = x * pass.format.channels + channel;
  const int bottom = min(top + kTuning.rows, pass.format.height);
  if (!filtered) {
    for (int y = top; y < bottom; ++y) write_sample<Sample>(pass, index, y, 0);
    return;
  }

  BitPlanes<Depth, Count> planes;
  const Slice<Depth>* row = slices + threadIdx.y;
  const auto add_row = [&] {
    const Slice<Depth>* slice = row;
    int samples = window.width();
#pragma unroll 1
    do {
      planes.shift_in(slice++, samples);
    } while ((samples -= kWordBits) > 0);
    row += tile.columns;
  };
#pragma unroll 1
  for (int i = 1; i < window.height(); ++i) add_row();
  const ColumnOf target(pass.target, index * sizeof(Sample));
#pragma unroll 1
  for (int y = top; y < bottom; ++y) {
    add_row();
    *reinterpret_cast<Sample*>(target.at(y)) =
        to_stored<Sample>(pass, planes.select(window.area(), op.index));
  }
}

/// Launches the first of the kernels, from `Index` on, whose planes hold the window.
template <int Depth, std::size_t Index = 0>
bool try_depth(const Rank& op, const Launch& with) {
  constexpr int kWords = kBitPlaneWords[Index];
  if (op.window.area() > kWords * kWordBits) {
    if constexpr (kWords < most_bit_plane_words(Depth))
      return try_depth<Depth, Index + 1>(op, with);
    return false;
  }
  const PlaneFormat& format = with.pass.format;
  const SliceTile tile(op.window);
  const Grid grid{dim3(ceil_div(format.width, kTuning.warps * kWarpSize) * format.channels,
                       ceil_div(format.height, kTuning.rows)),
                  dim3(kWarpSize, kTuning.warps), tile.bytes<Depth>()};
  if (grid.shared_bytes > kUsualSharedBytes) return false;
  launch_kernel(bit_plane_kernel<Depth, kWords>, grid, with, op, tile);
  return true;
}

}  // namespace

bool try_bit_plane_rank(const Rank& op, const Launch& with) {
  const int depth = with.pass.format.depth;
  if (depth == 8) return try_depth<8>(op, with);
  return depth <= 10 ? try_depth<10>(op, with) : try_depth<16>(op, with);
}

}  // namespace cufilters::cuda
