// SPDX-License-Identifier: LGPL-2.1-or-later
// The 5x5 median of samples with too many bits for majorities. Each row of a window is sorted once,
// and each two neighbouring rows are merged once, for all the windows that hold them. A register
// holds two samples, from the upper and the lower half of a block's tile.
#include <utility>

#include "core/ops/merge_network.h"
#include "cuda/ops/rank/methods.h"
#include "cuda/tiles/column_group.cuh"
#include "cuda/tiles/pairs.cuh"
#include "cuda/tiles/roi.cuh"
#include "cuda/tiles/tuning.h"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace {

using Sample = std::uint16_t;

constexpr int kThreads = kMedianNetworkTuning.threads;
constexpr int kTileRows = kMedianNetworkTuning.tile_rows;

constexpr int kGroups = kThreads / kColumnGroup;

using PairRow = Word[kThreads];
using PairTile = PairRow[kTileRows];

constexpr int kRadius = 2;
constexpr int kSide = 2 * kRadius + 1;
constexpr int kHalfRows = kTileRows - 2 * kRadius;  // of results

template <int Rows>
constexpr MergeNetwork<Rows, kSide> kNetwork;

/// Merges sorted rows, by steps of Batcher's network.
template <int Rows>
struct Merger {
  static constexpr int kWires = Rows * kSide;
  static constexpr int kSteps = kNetwork<Rows>.size();

  /// The steps before `First` have been done.
  template <int First = 0>
  static __device__ void run(Word* wires, const PairSorter& sorter) {
    [&]<int... Step>(std::integer_sequence<int, Step...>) {
      (exchange<First + Step>(wires, sorter), ...);
    }
    (std::make_integer_sequence<int, kSteps - First>());
  }

  static __device__ Words<kWires> in_order(const Word* wires) {
    return [&]<int... Rank>(std::integer_sequence<int, Rank...>) {
      return Words<kWires>{of_rank<Rank>(wires)...};
    }
    (std::make_integer_sequence<int, kWires>());
  }

 private:
  template <int Rank>
  static __device__ Word of_rank(const Word* wires) {
    constexpr int kWire = kNetwork<Rows>.wire_of(Rank);
    return wires[kWire];
  }

  template <int Step>
  static __device__ void exchange(Word* wires, const PairSorter& sorter) {
    constexpr int kLow = kNetwork<Rows>[Step].low;
    constexpr int kHigh = kNetwork<Rows>[Step].high;
    if constexpr (Step % kMedianNetworkTuning.plain_exchange_period != 0) {
      sorter.exchange<Sample>(wires[kLow], wires[kHigh]);
    } else {
      const Word low = least<Sample>(wires[kLow], wires[kHigh]);
      wires[kHigh] = greatest<Sample>(wires[kLow], wires[kHigh]);
      wires[kLow] = low;
    }
  }
};

/// With minima and maxima of three, this takes a fifth fewer instructions than a network.
__device__ Words<kSide> sorted(Words<kSide> row, const PairSorter& sorter) {
  const auto [a, b, c] = sorter.sort<Sample>(row[0], row[1], row[2]);
  sorter.exchange<Sample>(row[3], row[4]);
  const Word d = row[3];
  const Word e = row[4];
  Words<2> lows{a, d};
  Words<2> highs{c, e};
  sorter.exchange<Sample>(lows[0], lows[1]);
  sorter.exchange<Sample>(highs[0], highs[1]);
  return {lows[0], least<Sample>(lows[1], b, e),
          least<Sample>(c, greatest<Sample>(b, d), greatest<Sample>(a, e)),
          greatest<Sample>(highs[0], b, d), highs[1]};
}

/// Of two sorted lists. Any 13 of their lowest hold a value that is no less than the median.
__device__ Word median_of(const Words<2 * kSide>& two_rows, const Words<3 * kSide>& three_rows) {
  constexpr int kMiddle = kSide * kSide / 2;
  const auto bound = [&](int i) {
    return greatest<Sample>(two_rows[i], three_rows[kMiddle - 1 - i]);
  };
  Word median = three_rows[kMiddle];
#pragma unroll
  for (int i = 0; i < 2 * kSide; i += 2) median = least<Sample>(median, bound(i), bound(i + 1));
  return median;
}

/// Takes rows from the top down.
class SlidingMedian {
 public:
  /// The median of this row and the four before it.
  __device__ Word add(const Words<kSide>& row, const PairSorter& sorter) {
    using MergeTwo = Merger<2>;
    using MergeThree = Merger<3>;
    rows_ = {rows_[1], rows_[2], sorted(row, sorter)};

    Words<3 * kSide> wires;
#pragma unroll
    for (int i = 0; i < 3 * kSide; ++i) wires[i] = rows_[i / kSide][i % kSide];
    // The network for three runs starts by merging the last two.
    MergeTwo::run(&wires[kSide], sorter);
    pairs_ = {pairs_[1], pairs_[2], pairs_[3], MergeTwo::in_order(&wires[kSide])};
    MergeThree::template run<MergeTwo::kSteps>(wires.data(), sorter);
    return median_of(pairs_[0], MergeThree::in_order(wires.data()));
  }

 private:
  std::array<Words<kSide>, 3> rows_{};
  std::array<Words<2 * kSide>, 4> pairs_{};
};

__device__ void load_pairs(const KernelPass& pass, int left, int top, PairTile& tile) {
  constexpr int kRows = kTileRows / kColumnGroup;
  const int x = threadIdx.x % kGroups * kColumnGroup;
  const int y = threadIdx.x / kGroups * kRows;
  // Columns far past the plane are not used, and would send their warp down the slow way of
  // loading.
  const bool used = left + x < pass.format.row_samples() + kRadius * pass.format.channels;
  const ColumnGroupReader<Sample> reader(pass, used ? left + x : 0);
  const auto upper = reader.template read_rows<kRows>(top + y);
  const auto lower = reader.template read_rows<kRows>(top + y + kHalfRows);
#pragma unroll
  for (int row = 0; row < kRows; ++row) {
    const auto pair = [&](int i) {
      return reader.values(upper[row]).sample(i) + (reader.values(lower[row]).sample(i) << 16);
    };
    *reinterpret_cast<uint4*>(&tile[y + row][x]) = {pair(0), pair(1), pair(2), pair(3)};
  }
  __syncthreads();
}

/// Each thread takes a column of the tile. `halo` columns of it lie left of the results.
__device__ void find_medians(const PairTile& tile, int halo, int channels, const PairSorter& sorter,
                             PairRow* medians) {
  SlidingMedian median;
#pragma unroll
  for (int row = 0; row < kTileRows; ++row) {
    Words<kSide> samples;
#pragma unroll
    for (int i = 0; i < kSide; ++i) {
      samples[i] = tile[row][threadIdx.x + halo + (i - kRadius) * channels];
    }
    const Word pair = median.add(samples, sorter);
    if (row >= 2 * kRadius) medians[row - 2 * kRadius][threadIdx.x] = pair;
  }
}

/// One half of each of four pairs, as packed samples.
__device__ auto unpair(const Word* pairs, int half) {
  auto values = load_words<kColumnGroup, sizeof(uint4), Memory::written>(
      reinterpret_cast<const std::uint8_t*>(pairs));
#pragma unroll
  for (Word& value : values) value >>= 16 * half;
  return ColumnGroup<Sample>::pack(values);
}

/// `halo` is the window's reach in samples, rounded up to whole column groups.
__global__ void __launch_bounds__(kThreads, kMedianNetworkTuning.blocks_per_sm)
    network_kernel(const __grid_constant__ KernelPass pass, const PairSorter sorter, int halo) {
  await_earlier_kernels();
  __shared__ alignas(16) PairTile tile;
  __shared__ alignas(16) PairRow medians[kHalfRows];
  const int first = blockIdx.x * (kThreads - 2 * halo);
  const int length = min(kThreads - 2 * halo, pass.format.row_samples() - first);
  const int top = blockIdx.y * 2 * kHalfRows;
  if (are_samples_outside_roi(pass, first, top, length, 2 * kHalfRows)) return;
  load_pairs(pass, first - halo, top - kRadius, tile);
  if (threadIdx.x < length) find_medians(tile, halo, pass.format.channels, sorter, medians);
  __syncthreads();

  constexpr int kRows = kHalfRows / kColumnGroup;
  const int x = threadIdx.x % kGroups * kColumnGroup;
  if (x >= length) return;
  const int byte_x = (first + x) * sizeof(Sample);
#pragma unroll
  for (int i = 0; i < 2 * kRows; ++i) {
    const int y = threadIdx.x / kGroups * kRows + i / 2;
    auto words = unpair(&medians[y][x], i % 2);
#pragma unroll
    for (Word& word : words) word = to_stored<Sample>(pass, word);
    write_strip(pass, byte_x, top + y + i % 2 * kHalfRows, words);
  }
}

}  // namespace

void launch_deep_5x5_median(const Launch& with) {
  const PlaneFormat& format = with.pass.format;
  const int halo = round_up(kRadius * format.channels, kColumnGroup);
  const Grid grid{dim3(ceil_div(format.row_samples(), kThreads - 2 * halo),
                       ceil_div(format.height, 2 * kHalfRows)),
                  dim3(kThreads)};
  launch_kernel(network_kernel, grid, with, PairSorter{}, halo);
}

}  // namespace cufilters::cuda
