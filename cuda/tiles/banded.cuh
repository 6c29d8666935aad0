// SPDX-License-Identifier: LGPL-2.1-or-later
// The driver of separable filters of 8-bit samples in integers. Such a filter is a product with two
// band matrices, which the tensor cores compute exactly once taps and row sums are split into
// bytes. Interleaved channels only spread the horizontal band, so one kernel serves every layout. A
// filter supplies:
//
//   kTapBytes, kMaxRadius     of its taps
//   kRowShift                 0 or 8: the bits that are rounded off a row sum, to leave two bytes
//   column_sums, samples_of   from those to a word of four samples
//   reads_originals, finish   the last step, if it has one
//
// A warp takes a strip 16 bytes wide. The row sums leave the first product in the very lanes where
// the second wants them, though in another order; the bands are shuffled to match, on the host.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "core/ops/needs.h"
#include "cuda/tiles/byte_matrix.cuh"
#include "cuda/tiles/roi.cuh"
#include "cuda/tiles/tile.cuh"
#include "cuda/tiles/tuning.h"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace banded {

constexpr int kPieceSide = 2 * kMatrixSide;
constexpr int kLaneBytes = kPieceSide / kMatrixSlots;

/// Of a horizontal band that reaches so many bytes to each side.
constexpr int pieces_for(int reach) {
  return ceil_div(kMatrixSide + 2 * reach, kPieceSide);
}

constexpr int kMaxRadius = 32;
/// Horizontal bands of up to this many pieces have kernels of their own. Longer ones share one.
constexpr int kMostOwnPieces = pieces_for(kMaxRadius);
constexpr int kMostPieces = pieces_for(kMaxRadius * kMaxChannels);

struct Geometry {
  Geometry(Window window, int channels)
      : reach(window.radius_x * channels),
        pieces_x(pieces_for(reach)),
        steps_y(std::max(1 + ceil_div(2 * window.radius_y, kMatrixSide), 2)) {}

  /// How far a band of so many times 16 positions starts before its 16 results.
  static constexpr int lead(int steps) { return (steps - 1) * kMatrixSide / 2; }

  int reach;  // in bytes
  int pieces_x;
  int steps_y;  // how many times 16 rows of sums 16 rows of results need
};

/// A kernel holds both bands in registers.
template <typename FilterType, int HeldPieces, int StepsY>
struct Form {
  using Filter = FilterType;
  /// One lane's part of a 16 x 32 piece of a band, the taps' low bytes first.
  using BandPiece = std::array<WideMatrix, Filter::kTapBytes>;

  static constexpr int kHeldPieces = HeldPieces;
  static constexpr int kStepsY = StepsY;
  static constexpr int kPiecesY = ceil_div(StepsY, 2);
  static constexpr BandedTuning kTuning = banded_tuning(Filter::kTapBytes, HeldPieces, StepsY);
  static constexpr int kThreads = kTuning.warps * kWarpSize;
  static constexpr int kBytes = kTuning.strips * kMatrixSide;
  static constexpr int kRowsRead = kTuning.rows + (StepsY - 1) * kMatrixSide;
  // Odd multiples of what a row gives to one access put the rows in different banks.
  static constexpr int kResultPitch = (kTuning.strips | 1) * kMatrixSide;
  static constexpr int pitch(int pieces) {
    return ((kBytes / kPieceSide + pieces) | 1) * kPieceSide;
  }

  /// A constant where it can be, so that offsets are too.
  static constexpr int pieces_x(const Geometry& geometry) {
    return HeldPieces <= kMostOwnPieces ? HeldPieces : geometry.pieces_x;
  }
};

/// One lane's part of both bands.
template <typename F>
struct Bands {
  using BandPiece = typename F::BandPiece;

  __device__ Bands(const BandPiece* __restrict__ all, int pieces) : pieces_x(pieces) {
    const auto piece = [&](int i) { return all[i * kWarpSize + threadIdx.x]; };
#pragma unroll
    for (int i = 0; i < F::kPiecesY; ++i) y[i] = piece(i);
#pragma unroll
    for (int i = 0; i < F::kHeldPieces; ++i) x[i] = piece(F::kPiecesY + min(i, pieces - 1));
  }

  int pieces_x;
  std::array<BandPiece, F::kHeldPieces> x;
  std::array<BandPiece, F::kPiecesY> y;
};

/// The sums along 16 rows of a strip: their low and their high bytes, each as two matrices of 8
/// columns.
using RowSums = std::array<std::array<RightMatrix, 2>, 2>;

/// `samples` are this lane's in the first of the 16 rows.
template <typename F>
__device__ RowSums sum_rows(const std::uint8_t* samples, int pitch, const Bands<F>& bands) {
  constexpr int kShift = F::Filter::kRowShift;
  static_assert(kShift == 0 || kShift == 8, "the row sums are cut out as whole bytes");
  constexpr Word kHalf = (1 << kShift) / 2;
  std::array<SumMatrix, 2> high{};
  std::array<SumMatrix, 2> low{{{kHalf, kHalf, kHalf, kHalf}, {kHalf, kHalf, kHalf, kHalf}}};
#pragma unroll
  for (int piece = 0; piece < F::kHeldPieces; ++piece) {
    if (piece > kMostOwnPieces && piece >= bands.pieces_x) break;
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      const auto rows = load_words<2, kLaneBytes, Memory::written>(
          samples + half * kMatrixGroups * pitch + piece * kPieceSide);
      if constexpr (F::Filter::kTapBytes > 1)
        multiply_add(bands.x[piece][1], rows[0], rows[1], high[half]);
      multiply_add(bands.x[piece][0], rows[0], rows[1], low[half]);
    }
  }

  RowSums sums;
#pragma unroll
  for (int side = 0; side < 2; ++side) {
    const auto two_rows = [&](int half) {
      const auto sum = [&](int i) { return (high[half][i] << 8) + low[half][i]; };
      return __byte_perm(sum(2 * side), sum(2 * side + 1), kShift == 0 ? 0x5140 : 0x6251);
    };
    sums[0][side] = __byte_perm(two_rows(0), two_rows(1), 0x5410);
    sums[1][side] = __byte_perm(two_rows(0), two_rows(1), 0x7632);
  }
  return sums;
}

/// Four finished samples of row `group`, and four of row `group` + 8.
template <typename F>
__device__ Words<2> sum_columns(const typename F::Filter& filter, const RowSums* rows,
                                const Bands<F>& bands) {
  std::array<SumMatrix, 2> sums;
#pragma unroll
  for (int side = 0; side < 2; ++side) {
    sums[side] = filter.column_sums([&](int taps_byte, int rows_byte, SumMatrix& sum) {
#pragma unroll
      for (int step = 0; step < F::kStepsY; step += 2) {
        const WideMatrix& taps = bands.y[step / 2][taps_byte];
        const RightMatrix upper = rows[step][rows_byte][side];
        if (step + 1 < F::kStepsY) {
          multiply_add(taps, upper, rows[step + 1][rows_byte][side], sum);
        } else {
          multiply_add(taps[0], upper, sum);
        }
      }
    });
  }
  const auto row = [&](int i) {
    return filter.samples_of({sums[0][i], sums[0][i + 1], sums[1][i], sums[1][i + 1]});
  };
  return {row(0), row(2)};
}

/// `samples` and `results` are this lane's in the strip's first row.
template <typename F>
__device__ void filter_strip(const typename F::Filter& filter, const std::uint8_t* samples,
                             int pitch, const Bands<F>& bands, std::uint8_t* results) {
  std::array<RowSums, F::kRowsRead / kMatrixSide> rows;
#pragma unroll
  for (int i = 0; i < static_cast<int>(rows.size()); ++i) {
    rows[i] = sum_rows(samples + i * kMatrixSide * pitch, pitch, bands);
    const int finished = i - (F::kStepsY - 1);
    if (finished < 0) continue;
    const Words<2> words = sum_columns(filter, &rows[finished], bands);
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      const int y = finished * kMatrixSide + half * kMatrixGroups;
      *reinterpret_cast<Word*>(results + y * F::kResultPitch) = words[half];
    }
  }
}

/// A strip is too narrow for efficient stores, so the block writes its results together, with
/// `Count` words from each thread side by side.
template <typename F, int Count>
__device__ void write_results(const KernelPass& pass, const typename F::Filter& filter,
                              const std::uint8_t* results, const std::uint8_t* originals,
                              int original_pitch) {
  constexpr int kBytes = Count * kWordBytes;
  constexpr int kRows = 4;
  write_block<F::kThreads, F::kBytes, F::kTuning.rows>(pass, [&](int x, int top) {
    const auto read = [&](const std::uint8_t* rows, int pitch, int y) {
      return load_words<Count, kBytes, Memory::written>(rows + (top + y) * pitch + x);
    };
    std::array<Words<Count>, kRows> strips;
#pragma unroll
    for (int y = 0; y < kRows; ++y) strips[y] = read(results, F::kResultPitch, y);
    if (filter.reads_originals(pass)) {
#pragma unroll
      for (int y = 0; y < kRows; ++y) {
        const auto original = read(originals, original_pitch, y);
#pragma unroll
        for (int i = 0; i < Count; ++i)
          strips[y][i] = filter.finish(pass, strips[y][i], original[i]);
      }
    }
    return strips;
  });
}

template <typename F>
__global__ void __launch_bounds__(F::kThreads, F::kTuning.blocks_per_sm)
    kernel(const __grid_constant__ KernelPass pass,
           const __grid_constant__ typename F::Filter filter, const Geometry geometry,
           const Word* __restrict__ all_bands) {
  await_earlier_kernels();
  extern __shared__ uint4 shared_memory[];
  auto* results = reinterpret_cast<std::uint8_t*>(shared_memory);
  constexpr int kRows = F::kTuning.rows;
  if (are_samples_outside_roi(pass, blockIdx.x * F::kBytes, blockIdx.y * kRows, F::kBytes, kRows))
    return;
  const int pieces_x = F::pieces_x(geometry);
  constexpr int kRowsAbove = Geometry::lead(F::kStepsY);
  const int halo = pieces_x * kMatrixSide;
  // The products also read past `reach`, where nothing is loaded, but only against taps of zero.
  const Tile tile{results + F::kTuning.rows * F::kResultPitch,
                  F::pitch(pieces_x),
                  static_cast<int>(blockIdx.x) * F::kBytes - halo,
                  static_cast<int>(blockIdx.y) * F::kTuning.rows - kRowsAbove,
                  F::kBytes + 2 * halo,
                  F::kRowsRead};
  // First, so that their wait for memory is the tile's too.
  const Bands<F> bands(reinterpret_cast<const typename F::BandPiece*>(all_bands), pieces_x);
  load_tile<std::uint8_t>(pass, tile, geometry.reach, F::kThreads);

  const int group = threadIdx.x / kMatrixSlots;
  const int slot = threadIdx.x % kMatrixSlots;
  const std::uint8_t* lane_samples =
      tile.data + group * tile.pitch + halo - Geometry::lead(2 * pieces_x) + slot * kLaneBytes;
  std::uint8_t* lane_results = results + group * F::kResultPitch + slot * kWordBytes;
#pragma unroll 1
  for (int x = threadIdx.y * kMatrixSide; x < F::kBytes; x += F::kTuning.warps * kMatrixSide) {
    filter_strip(filter, lane_samples + x, tile.pitch, bands, lane_results + x);
  }
  __syncthreads();
  const std::uint8_t* originals = tile.data + kRowsAbove * tile.pitch + halo;
  if (pass.target_alignment >= kMatrixSide) {
    write_results<F, kMatrixSide / kWordBytes>(pass, filter, results, originals, tile.pitch);
  } else {
    write_results<F, 1>(pass, filter, results, originals, tile.pitch);
  }
}

/// Launches the first form, from this one on, that is large enough.
template <int HeldPieces = 1, int StepsY = 2, typename Filter>
void launch_form(const Filter& filter, const Geometry& geometry, const Word* bands,
                 const Launch& with) {
  if constexpr (HeldPieces < kMostPieces) {
    constexpr int kNext = HeldPieces < kMostOwnPieces ? HeldPieces + 1 : kMostPieces;
    if (geometry.pieces_x > HeldPieces)
      return launch_form<kNext, StepsY>(filter, geometry, bands, with);
  }
  if constexpr ((StepsY - 1) * kMatrixSide < 2 * Filter::kMaxRadius) {
    if (geometry.steps_y > StepsY)
      return launch_form<HeldPieces, StepsY + 1>(filter, geometry, bands, with);
  }
  using F = Form<Filter, HeldPieces, StepsY>;
  const PlaneFormat& format = with.pass.format;
  const Grid grid{
      dim3(ceil_div(format.row_bytes(), F::kBytes), ceil_div(format.height, F::kTuning.rows)),
      dim3(kWarpSize, F::kTuning.warps),
      static_cast<std::size_t>(F::kTuning.rows * F::kResultPitch +
                               F::kRowsRead * F::pitch(geometry.pieces_x))};
  launch_kernel(kernel<F>, grid, with, filter, geometry, bands);
}

/// `tap_at(row, column)` is the band's entry, with columns counted across all its pieces.
template <typename TapAt>
void append_band(Coefficients& words, int pieces, int tap_bytes, TapAt tap_at) {
  const auto append_word = [&](int row, int first_column, int byte_shift) {
    Word word = 0;
    for (int i = 0; i < kWordBytes; ++i) {
      word |= (tap_at(row, first_column + i) >> byte_shift & 0xFF) << (8 * i);
    }
    words.push_back(word);
  };
  for (int piece = 0; piece < pieces; ++piece) {
    for (int lane = 0; lane < kWarpSize; ++lane) {
      const int group = lane / kMatrixSlots;
      const int first = piece * kPieceSide + lane % kMatrixSlots * kWordBytes;
      for (int byte_shift = 0; byte_shift < 8 * tap_bytes; byte_shift += 8) {
        for (const int column : {first, first + kMatrixSide}) {
          append_word(group, column, byte_shift);
          append_word(group + kMatrixGroups, column, byte_shift);
        }
      }
    }
  }
}

/// A lane loads eight neighbouring bytes, and gives four to each half of a piece.
constexpr int byte_of_column(int column) {
  const int half = column % kPieceSide / kMatrixSide;
  const int slot = column % kMatrixSide / kWordBytes;
  return column - column % kPieceSide + slot * kLaneBytes + half * kWordBytes + column % kWordBytes;
}

/// Both products hand a lane two neighbours from each half of 16 positions. This is where the
/// `index`-th of the values that the four lanes then hold lies among those 16.
constexpr int position_of_held(int index) {
  return index / 4 * 2 + index % 2 + (index & 2) * 4;
}

constexpr int held_at_position(int position) {
  return position % 8 / 2 * 4 + position % 2 + position / 8 * 2;
}

}  // namespace banded

/// `tap_x` and `tap_y` give the tap at a distance from the centre, up to the window's radius.
template <typename Filter, typename TapX, typename TapY>
void launch_banded(const Filter& filter, Window window, TapX tap_x, TapY tap_y,
                   const Launch& with) {
  using namespace banded;
  static_assert(Filter::kMaxRadius <= kMaxRadius);
  const int channels = with.pass.format.channels;
  const Geometry geometry(window, channels);
  const auto down = [&](int row, int column) {
    const int y = column - column % kMatrixSide + position_of_held(column % kMatrixSide);
    const int distance = std::abs(y - Geometry::lead(geometry.steps_y) - row);
    return distance <= window.radius_y ? tap_y(distance) : 0;
  };
  const auto across = [&](int row, int column) {
    const int bytes = std::abs(byte_of_column(column) - Geometry::lead(2 * geometry.pieces_x) -
                               held_at_position(row));
    return bytes % channels == 0 && bytes <= geometry.reach ? tap_x(bytes / channels) : 0;
  };
  const Word* bands = with.coefficients<Word>([&] {
    Coefficients words;
    append_band(words, ceil_div(geometry.steps_y, 2), Filter::kTapBytes, down);
    append_band(words, geometry.pieces_x, Filter::kTapBytes, across);
    return words;
  });
  launch_form(filter, geometry, bands, with);
}

}  // namespace cufilters::cuda
