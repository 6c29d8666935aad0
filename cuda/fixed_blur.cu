// SPDX-License-Identifier: LGPL-2.1-or-later
// A blur is a product with two band matrices, which the tensor cores compute exactly once taps and
// row sums are split into a high and a low byte. Interleaved channels only spread the horizontal
// band, so one kernel serves every 8-bit layout.
//
// A warp takes a strip 16 bytes wide. The row sums leave the first product in the very lanes where
// the second wants them, though in another order; the bands are shuffled to match, on the host.
#include <cstdlib>

#include "cuda/byte_matrix.cuh"
#include "cuda/kernels.h"
#include "cuda/tile.cuh"
#include "cuda/tuning.h"

namespace cufilters::cuda {
namespace {

constexpr int kThreads = kFixedBlurTuning.warps * kWarpSize;
constexpr int kTileBytes = kFixedBlurTuning.warps * kMatrixSide;
constexpr int kTileRows = kFixedBlurTuning.rows;
// A pitch of an odd number of 16 bytes puts the eight rows of a matrix in different banks.
constexpr int kResultPitch = kTileBytes + kTileAlignment;

/// One lane's part of a 16 x 16 piece of a band.
struct alignas(16) BandPiece {
  LeftMatrix high;
  LeftMatrix low;
};

struct Geometry {
  Geometry(Window window, int channels)
      : reach(round_up(window.radius_x * channels, kWordBytes)),
        halo(round_up(reach, kTileAlignment)),
        pitch(kTileBytes + 2 * halo + kTileAlignment),
        radius_y(window.radius_y),
        pieces_x(1 + ceil_div(2 * reach, kMatrixSide)),
        pieces_y(1 + ceil_div(2 * radius_y, kMatrixSide)) {}

  int reach;  // bytes that the horizontal band starts left of a strip
  int halo;   // bytes that the tile starts left of the first strip
  int pitch;
  int radius_y;
  int pieces_x;
  int pieces_y;
};

/// The sums along 16 rows of a strip, as two matrices of 8 columns.
struct RowSums {
  std::array<RightMatrix, 2> high;
  std::array<RightMatrix, 2> low;
};

/// `samples` is this lane's word in the first of the 16 rows.
__device__ RowSums sum_rows(const std::uint8_t* samples, const BandPiece* band,
                            const Geometry& geometry) {
  static_assert(FixedBlur::kRowShift == 8, "the row sums are cut out as whole bytes");
  constexpr Word kHalf = 1 << (FixedBlur::kRowShift - 1);
  std::array<SumMatrix, 2> high{};
  std::array<SumMatrix, 2> low{{{kHalf, kHalf, kHalf, kHalf}, {kHalf, kHalf, kHalf, kHalf}}};
#pragma unroll 1
  for (int piece = 0; piece < geometry.pieces_x; ++piece) {
    const BandPiece taps = band[piece * kWarpSize];
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      const RightMatrix rows = *reinterpret_cast<const Word*>(
          samples + half * kMatrixGroups * geometry.pitch + piece * kMatrixSide);
      multiply_add(taps.high, rows, high[half]);
      multiply_add(taps.low, rows, low[half]);
    }
  }

  RowSums sums;
#pragma unroll
  for (int side = 0; side < 2; ++side) {
    const auto two_rows = [&](int half) {
      const auto sum = [&](int i) { return (high[half][i] << 8) + low[half][i]; };
      return __byte_perm(sum(2 * side), sum(2 * side + 1), 0x6251);
    };
    sums.low[side] = __byte_perm(two_rows(0), two_rows(1), 0x5410);
    sums.high[side] = __byte_perm(two_rows(0), two_rows(1), 0x7632);
  }
  return sums;
}

/// Four finished samples of row `group`, and four of row `group` + 8.
template <int Pieces>
__device__ Words<2> sum_columns(const RowSums* rows, const std::array<BandPiece, Pieces>& band) {
  constexpr Word kHalf = 1 << (FixedBlur::kColumnShift - 1);
  std::array<SumMatrix, 2> in_top_byte;
#pragma unroll
  for (int side = 0; side < 2; ++side) {
    SumMatrix high{};
    SumMatrix middle{};
    SumMatrix low{kHalf, kHalf, kHalf, kHalf};
#pragma unroll
    for (int piece = 0; piece < Pieces; ++piece) {
      multiply_add(band[piece].high, rows[piece].high[side], high);
      multiply_add(band[piece].high, rows[piece].low[side], middle);
      multiply_add(band[piece].low, rows[piece].low[side], low);
      multiply_add(band[piece].low, rows[piece].high[side], middle);
    }
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      in_top_byte[side][i] = ((((high[i] << 8) + middle[i]) << 8) + low[i])
                             << (24 - FixedBlur::kColumnShift);
    }
  }
  const auto row = [&](int i) {
    return __byte_perm(__byte_perm(in_top_byte[0][i], in_top_byte[0][i + 1], 0x73),
                       __byte_perm(in_top_byte[1][i], in_top_byte[1][i + 1], 0x73), 0x5410);
  };
  return {row(0), row(2)};
}

template <int PiecesY>
__device__ void blur_strip(const Tile& tile, const Geometry& geometry, const BandPiece* bands,
                           std::uint8_t* results) {
  const int lane = threadIdx.x % kWarpSize;
  const int group = lane / kMatrixSlots;
  const int x = threadIdx.x / kWarpSize * kMatrixSide + lane % kMatrixSlots * kWordBytes;
  const std::uint8_t* samples = tile.data + group * tile.pitch + geometry.halo - geometry.reach + x;

  std::array<BandPiece, PiecesY> band_y;
#pragma unroll
  for (int piece = 0; piece < PiecesY; ++piece) {
    band_y[piece] = bands[(geometry.pieces_x + piece) * kWarpSize + lane];
  }

  std::array<RowSums, kTileRows / kMatrixSide + PiecesY - 1> rows;
#pragma unroll
  for (int i = 0; i < static_cast<int>(rows.size()); ++i) {
    rows[i] = sum_rows(samples + i * kMatrixSide * tile.pitch, bands + lane, geometry);
    const int finished = i - (PiecesY - 1);
    if (finished < 0) continue;
    const Words<2> words = sum_columns<PiecesY>(&rows[finished], band_y);
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      const int y = finished * kMatrixSide + half * kMatrixGroups + group;
      *reinterpret_cast<Word*>(results + y * kResultPitch + x) = words[half];
    }
  }
}

/// A strip is too narrow for efficient stores, so the block writes its results together.
__device__ void write_results(const KernelPass& pass, const std::uint8_t* results,
                              const std::uint8_t* originals, int original_pitch) {
  constexpr int kWords = kMatrixSide / kWordBytes;
  constexpr int kRows = kTileRows / kWarpSize;
  const int x = threadIdx.x % kFixedBlurTuning.warps * kMatrixSide;
  const int top = threadIdx.x / kFixedBlurTuning.warps * kRows;
  const StripWriter<kWords> writer(pass, blockIdx.x * kTileBytes + x);
#pragma unroll
  for (int y = top; y < top + kRows; ++y) {
    auto words = load_words<kWords, kMatrixSide, Memory::shared>(results + y * kResultPitch + x);
    if (pass.filtered != ~0U) {
      const auto original =
          load_words<kWords, kMatrixSide, Memory::shared>(originals + y * original_pitch + x);
#pragma unroll
      for (int i = 0; i < kWords; ++i) words[i] = merge_channels(pass, words[i], original[i]);
    }
    writer.write(blockIdx.y * kTileRows + y, words);
  }
}

template <int PiecesY>
__global__ void __launch_bounds__(kThreads)
    blur_kernel(const __grid_constant__ KernelPass pass, const Geometry geometry,
                const BandPiece* __restrict__ bands) {
  extern __shared__ uint4 shared_memory[];
  auto* results = reinterpret_cast<std::uint8_t*>(shared_memory);
  // The products also read a little past what is loaded, but only against taps of zero.
  const Tile tile{results + kTileRows * kResultPitch,
                  geometry.pitch,
                  static_cast<int>(blockIdx.x) * kTileBytes - geometry.halo,
                  static_cast<int>(blockIdx.y) * kTileRows - geometry.radius_y,
                  kTileBytes + 2 * geometry.halo,
                  kTileRows + 2 * geometry.radius_y};
  load_tile(pass, tile);
  blur_strip<PiecesY>(tile, geometry, bands, results);
  __syncthreads();
  write_results(pass, results, tile.data + geometry.radius_y * tile.pitch + geometry.halo,
                tile.pitch);
}

/// `tap_at(row, column)` is the band's entry, with columns counted across all its pieces.
template <typename TapAt>
void append_band(Coefficients& words, int pieces, TapAt tap_at) {
  for (int piece = 0; piece < pieces; ++piece) {
    for (int lane = 0; lane < kWarpSize; ++lane) {
      for (const int byte_shift : {8, 0}) {
        for (const int row : {lane / kMatrixSlots, lane / kMatrixSlots + kMatrixGroups}) {
          Word word = 0;
          for (int i = 0; i < kWordBytes; ++i) {
            const int column = piece * kMatrixSide + lane % kMatrixSlots * kWordBytes + i;
            word |= (tap_at(row, column) >> byte_shift & 0xFF) << (8 * i);
          }
          words.push_back(word);
        }
      }
    }
  }
}

/// Both products hand a lane two neighbours from each half of 16 positions. This is where the
/// `index`-th of the values that the four lanes then hold lies among those 16.
constexpr int position_of_held(int index) {
  return index / 4 * 2 + index % 2 + (index & 2) * 4;
}

constexpr int held_at_position(int position) {
  return position % 8 / 2 * 4 + position % 2 + position / 8 * 2;
}

Word tap_at_distance(const std::vector<std::uint16_t>& taps, int distance) {
  const std::size_t index = std::abs(distance);
  return index < taps.size() ? taps[index] : 0;
}

}  // namespace

Coefficients coefficients(const FixedBlur& op, const PlaneFormat& format) {
  const Geometry geometry(op.taps.window(), format.channels);
  Coefficients words;
  append_band(words, geometry.pieces_x, [&](int row, int column) {
    const int bytes = column - geometry.reach - held_at_position(row);
    return bytes % format.channels == 0 ? tap_at_distance(op.taps.x, bytes / format.channels) : 0;
  });
  append_band(words, geometry.pieces_y, [&](int row, int column) {
    const int y = column - column % kMatrixSide + position_of_held(column % kMatrixSide);
    return tap_at_distance(op.taps.y, y - geometry.radius_y - row);
  });
  return words;
}

void launch(const FixedBlur& op, const Launch& with) {
  constexpr std::array kKernels{blur_kernel<1>, blur_kernel<2>, blur_kernel<3>, blur_kernel<4>,
                                blur_kernel<5>};
  static_assert(kKernels.size() == 1 + ceil_div(2 * FixedBlur::kMaxRadius, kMatrixSide));

  const PlaneFormat& format = with.pass.format;
  const Geometry geometry(op.taps.window(), format.channels);
  const int rows_read = kTileRows + (geometry.pieces_y - 1) * kMatrixSide;
  const Grid grid{
      dim3(ceil_div(format.row_bytes(), kTileBytes), ceil_div(format.height, kTileRows)),
      dim3(kThreads),
      static_cast<std::size_t>(kTileRows * kResultPitch + rows_read * geometry.pitch)};
  launch_kernel(kKernels[geometry.pieces_y - 1], grid, with, geometry,
                static_cast<const BandPiece*>(with.coefficients));
}

}  // namespace cufilters::cuda
