// SPDX-License-Identifier: LGPL-2.1-or-later
// A thread holds a tile in its registers, and a block has 16x16 tiles of each lattice. Their values
// and the sums of their corrections lie in shared memory.
#include "core/ops/portable/noise_model.h"
#include "core/ops/tile_filters.h"
#include "cuda/tiles/plane_io.cuh"
#include "cuda/tiles/quads.cuh"

namespace cufilters::cuda {
namespace {

#include "core/ops/portable/transform-inl.h"
// It builds on that.
#include "core/ops/portable/tile_filters-inl.h"

constexpr int kTilesAcross = 16;
constexpr int kThreads = kTilesAcross * kTilesAcross;

/// The quads along each side of a block's result. Its outer tiles are the next block's too.
constexpr int quads_of_result(int lattices) {
  return kTilesAcross - (lattices == 1 ? 1 : 2);
}

/// A block's values, from kTileSide before its result. Each row has every fourth column side by
/// side, so that a warp's two rows of tiles find the same pixel in 32 different banks.
struct DealtRows {
  static constexpr int kQuads = kTilesAcross + 2;
  static constexpr int kRows = kQuads * kQuad;
  static constexpr int kStride = kRows + 4;
  static_assert(kStride * kTileStep % kWarpSize == kTilesAcross);

  int values[kRows * kStride];

  __device__ int& at(int quad, unsigned x, int y) {
    return values[y * kStride + x % kQuad * kQuads + x / kQuad + quad];
  }
};

/// With no branch between them, all of a thread's loads are under way at once.
template <typename Read>
__device__ void stage_with(const TiledPlane& plane, int2 start, int lattices, DealtRows& values,
                           DealtRows& sums, Read read) {
  constexpr int kRounds = Read::kAtOnce;
  constexpr int kRowsOfARound = kThreads / DealtRows::kQuads;
  const int quad = threadIdx.x % DealtRows::kQuads;
  const int x = start.x + quad * kQuad;
  if (threadIdx.x >= kRowsOfARound * DealtRows::kQuads) return;
  for (int first = threadIdx.x / DealtRows::kQuads; first < DealtRows::kRows;
       first += kRounds * kRowsOfARound) {
    std::array<ushort4, kRounds> own;
    std::array<ushort4, kRounds> past{};
    const auto row_of = [&](int round) { return first + round * kRowsOfARound; };
    const auto read_all = [&](const WorkingPlane& from, auto& quads) {
#pragma unroll
      for (int round = 0; round < kRounds; ++round)
        quads[round] = read(from, x, start.y + row_of(round));
    };
    read_all(plane.picture, own);
    if (plane.past.values != nullptr) read_all(plane.past, past);
#pragma unroll
    for (int round = 0; round < kRounds; ++round) {
      if (row_of(round) >= DealtRows::kRows) break;
#pragma unroll
      for (int place = 0; place < kQuad; ++place) {
        const int value = quad_of(own[round])[place];
        values.at(quad, place, row_of(round)) =
            (value - quad_of(past[round])[place]) * kButterflyScale;
        sums.at(quad, place, row_of(round)) = sum_before(value, lattices);
      }
    }
  }
}

/// For a plane whose width is whole quads, and that is too large to be reflected twice.
struct ReadQuads {
  static constexpr int kAtOnce = 6;
  static constexpr int kLeastSide = 96;

  static __device__ int reflected(int place, int last) {
    return place < 0 ? -1 - place : min(place, 2 * last + 1 - place);
  }
  __device__ ushort4 operator()(const WorkingPlane& plane, int x, int y) const {
    const int from = reflected(x, plane.width - 1);
    const ushort4 quad = __ldg(
        reinterpret_cast<const ushort4*>(&plane.at(from & -kQuad, reflected(y, plane.height - 1))));
    return from == x ? quad : make_ushort4(quad.w, quad.z, quad.y, quad.x);
  }
};

struct ReadSamples {
  static constexpr int kAtOnce = 1;

  __device__ ushort4 operator()(const WorkingPlane& plane, int x, int y) const {
    const std::uint16_t* row = plane.row(index_in(plane.height, y, Border::reflect));
    const auto at = [&](int place) {
      return row[index_in(plane.width, x + place, Border::reflect)];
    };
    return make_ushort4(at(0), at(1), at(2), at(3));
  }
};

__device__ void stage(const TiledPlane& plane, int2 corner, int lattices, DealtRows& values,
                      DealtRows& sums) {
  const int2 start = make_int2(corner.x * kQuad - kTileSide, corner.y * kQuad - kTileSide);
  const WorkingPlane& picture = plane.picture;
  const bool in_whole_quads =
      picture.width % kQuad == 0 || start.x + DealtRows::kRows <= picture.width;
  if (in_whole_quads && min(picture.width, picture.height) >= ReadQuads::kLeastSide) {
    stage_with(plane, start, lattices, values, sums, ReadQuads{});
  } else {
    stage_with(plane, start, lattices, values, sums, ReadSamples{});
  }
}

__device__ void write_result(const TiledPlane& plane, int2 corner, int lattices, DealtRows& sums) {
  const int quad = threadIdx.x % kTilesAcross;
  const int x = (corner.x + quad) * kQuad;
  const int side = quads_of_result(lattices);
  if (quad >= side || x >= plane.picture.width) return;
  const int rows = min(side * kQuad, plane.picture.height - corner.y * kQuad);
  for (int row = threadIdx.x / kTilesAcross; row < rows; row += kTilesAcross) {
    const int y = corner.y * kQuad + row;
    Quad result;
#pragma unroll
    for (int place = 0; place < kQuad; ++place) {
      result[place] = value_after(sums.at(quad, kTileSide + place, kTileSide + row), lattices);
    }
    write_narrowed(result, plane.target_format, plane.target, x, y);
  }
}

/// Calls visit(index, the sum of the energies of the 3x3 frequencies around it).
template <typename Visit>
__device__ __forceinline__ void for_each_frequency(const TileOf<float>& energies, Visit visit) {
  const auto at = [](int place) { return within(place, 0, kTileSide - 1); };
#pragma unroll
  for (int y = 0; y < kTileSide; ++y) {
    std::array<float, kTileSide> columns;
#pragma unroll
    for (int x = 0; x < kTileSide; ++x) {
      columns[x] = energies[at(y - 1) * kTileSide + x] + energies[y * kTileSide + x] +
                   energies[at(y + 1) * kTileSide + x];
    }
#pragma unroll
    for (int x = 0; x < kTileSide; ++x) {
      visit(y * kTileSide + x, columns[at(x - 1)] + columns[x] + columns[at(x + 1)]);
    }
  }
}

/// The sum of each column, and then of those.
__device__ __forceinline__ float total_of(const TileOf<float>& values) {
  float total{};
#pragma unroll
  for (int x = 0; x < kTileSide; ++x) {
    float column = values[x];
#pragma unroll
    for (int y = 1; y < kTileSide; ++y) column += values[y * kTileSide + x];
    total += column;
  }
  return total;
}

/// Turns a tile's values, times kButterflyScale, into its windowed correction. Returns the share of
/// the noise that is left then.
template <typename Rule>
__device__ __forceinline__ float filter_tile(TileOf<int>& tile, const float* whitening,
                                             float variance, float share) {
  to_spectrum(tile);
  TileOf<float> spectrum;
#pragma unroll
  for (int i = 0; i < kTileArea; ++i) spectrum[i] = to_float(tile[i]);
  Rule rule(whitening, variance, share);
  TileOf<float> energies;
  if (Rule::kLeavesMean) energies[0] = spectrum[0] = 0;
#pragma unroll
  for (int i = Rule::kLeavesMean ? 1 : 0; i < kTileArea; ++i) {
    energies[i] = rule.energy(i, spectrum[i]);
  }
  rule.take_total(total_of(energies));
  for_each_frequency(energies,
                     [&](int i, float nearby) { rule.weigh(spectrum[i], energies[i], nearby); });
  const float share_left = rule.share_left();
#pragma unroll
  for (int i = 0; i < kTileArea; ++i) tile[i] = weight_of(spectrum[i], weight_factor(i));
  from_spectrum(tile);
#pragma unroll
  for (int i = 0; i < kTileArea; ++i) {
    tile[i] = windowed(tile[i], window_at(i / kTileSide) * window_at(i % kTileSide));
  }
  return share_left;
}

template <typename Rule>
__global__ void __launch_bounds__(kThreads, 2)
    filter_tiles(KernelPass, int lattices, const __grid_constant__ EachPlane<TiledPlane> planes) {
  await_earlier_kernels();
  __shared__ DealtRows values;
  __shared__ DealtRows sums;
  __shared__ __align__(16) float whitening[kTileArea];
  const TiledPlane& plane = planes[blockIdx.z];
  const int side = quads_of_result(lattices);
  const int2 corner = make_int2(blockIdx.x * side, blockIdx.y * side);
  if (corner.x * kQuad >= plane.picture.width || corner.y * kQuad >= plane.picture.height) return;

  const int across = threadIdx.x % kTilesAcross;
  const int down = threadIdx.x / kTilesAcross;
  const int column = corner.x + across;
  const int row = corner.y + down;
  const float variance = plane.variance_at(column, row);
  const float share = plane.share_at(column, row);
  const int first_lattice = plane.restarts() ? -1 : lattices - 1;
  if (threadIdx.x < kTileArea) whitening[threadIdx.x] = plane.model->whitening[threadIdx.x];
  stage(plane, corner, lattices, values, sums);
  __syncthreads();

  float share_left = 1;
#pragma unroll 1
  for (int lattice = first_lattice; lattice >= 0; --lattice) {
    const int left = kTileStep - lattice_x(lattice);
    const int top = (down + 1) * kTileStep - lattice_y(lattice);
    // Else the whitening would be read before the loop, into 64 more registers.
    asm volatile("" ::: "memory");
    TileOf<int> tile;
#pragma unroll
    for (int i = 0; i < kTileArea; ++i) {
      tile[i] = values.at(across, left + i % kTileSide, top + i / kTileSide);
    }
    share_left = filter_tile<Rule>(tile, whitening, variance, share);
#pragma unroll
    for (int i = 0; i < kTileArea; ++i) {
      atomicAdd(&sums.at(across, left + i % kTileSide, top + i / kTileSide), tile[i]);
    }
  }
  // A tile that two blocks have belongs to the later one.
  const PlaneOf<float>& shares = plane.next_shares;
  if ((across < side || column == shares.width - 1) && column < shares.width &&
      (down < side || row == shares.height - 1) && row < shares.height) {
    shares.at(column, row) = share_left;
  }
  __syncthreads();
  write_result(plane, corner, lattices, sums);
}

template <typename Rule>
void launch_tiles(int lattices, const Launch& with) {
  const int count = TiledPlane::count(with.pass);
  const auto planes = each_plane(count, [&](int index) { return TiledPlane(with.pass, index); });
  const int side = quads_of_result(lattices) * kQuad;
  const WorkingPlane& largest = planes[0].picture;
  launch_kernel(filter_tiles<Rule>,
                {blocks_over(largest.width, largest.height, side, side, count), kThreads}, with,
                lattices, planes);
}

}  // namespace

template <>
void launch(const MergeTiles& op, const Launch& with) {
  launch_tiles<Merging<float>>(op.lattices, with);
}

template <>
void launch(const ShrinkTiles& op, const Launch& with) {
  launch_tiles<Shrinking<float>>(op.lattices, with);
}

}  // namespace cufilters::cuda
