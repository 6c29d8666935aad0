// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cub/block/block_scan.cuh>

#include "core/ops/clahe.h"
#include "cuda/tiles/block_counts.cuh"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace {

template <typename Sample>
__global__ void __launch_bounds__(CountedPatch<Sample>::kThreads)
    count_tiles(KernelPass, const CountTiles op, const SampleRows<Sample> source,
                const Output bins) {
  await_earlier_kernels();
  constexpr bool kIsDeep = sizeof(Sample) > 1;
  const auto [across, down] = op.grid;
  const int tile_x = blockIdx.z % across.tiles;
  const int tile_y = blockIdx.z / across.tiles;
  const CountedPatch<Sample> patch(source, {tile_x * across.size, tile_y * down.size,
                                            (tile_x + 1) * across.size, (tile_y + 1) * down.size});
  const BlockCounts counts;
  patch.for_each_value([&](Word value) { counts.add(kIsDeep ? op.bins.nearest(value) : value); });
  Word count = 0;
  counts.totals([&](Word counter) { count += counter; });
  if (count == 0) return;
  const int bin = kIsDeep ? threadIdx.x : op.bins.nearest(threadIdx.x);
  atomicAdd(reinterpret_cast<Word*>(bins.plane.row(tile_y)) + tile_x * kBuckets + bin, count);
}

struct CurvePlanes {
  SourcePlane counts;
  SourcePlane last;
  TargetPlane corners;
  TargetPlane curves;
};

/// A block for each tile, and a thread for each bin.
template <typename Sample>
__global__ void __launch_bounds__(kBuckets)
    fit_curves(const __grid_constant__ KernelPass pass, const FitTileCurves op,
               const CurvePlanes planes) {
  await_earlier_kernels();
  using Scan = cub::BlockScan<int, kBuckets, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename Scan::TempStorage storage;
  __shared__ float curve[kBuckets];
  const int bin = threadIdx.x;
  const int x = blockIdx.x * kBuckets + bin;
  const int count = reinterpret_cast<const int*>(planes.counts.row(blockIdx.y))[x];
  const float last =
      pass.has_history ? reinterpret_cast<const float*>(planes.last.row(blockIdx.y))[x] : 0;

  int running;
  int excess;
  Scan(storage).InclusiveSum(max(count - op.limit, 0), running, excess);
  __syncthreads();
  Scan(storage).InclusiveSum(op.clipped(count, bin, excess), running);
  curve[bin] = pass.has_history ? op.curve_at(running, &last) : op.curve_at(running, nullptr);
  reinterpret_cast<float*>(planes.curves.row(blockIdx.y))[x] = curve[bin];
  __syncthreads();

  const auto level = op.corner_at<Sample>(bin, curve);
  op.grid.for_each_corner(blockIdx.x, blockIdx.y, [&](int cell_x, int cell_y, int corner) {
    reinterpret_cast<Sample*>(planes.corners.row(cell_y))[4 * (cell_x * kBuckets + bin) + corner] =
        level;
  });
}

/// A TileAxis::Place as the kernel wants it, so that no thread divides.
struct alignas(8) Stop {
  Word cell;
  Word weight;  // at 8 bits two fixed ones, the earlier tile's first; else a float
};

/// Those of the rows come first.
template <typename Sample>
Coefficients stops_of(const TileGrid& grid, int rows, int columns) {
  Coefficients words;
  for (const auto& [axis, pixels] : {std::pair(grid.y, rows), std::pair(grid.x, columns)}) {
    for (int pixel = 0; pixel < pixels; ++pixel) {
      const auto place = axis.place(std::min(pixel, axis.tiles * axis.size - 1));
      const Word pair =
          place.fixed_weight() << 16 | ((1 << TileAxis::kWeightBits) - place.fixed_weight());
      words.push_back(place.cell);
      words.push_back(sizeof(Sample) == 1 ? pair : std::bit_cast<Word>(place.weight));
    }
  }
  return words;
}

/// In the low bits. `cells` is a row of corners.
__device__ Word equalized(std::uint8_t, const Equalize& op, const std::uint8_t* cells, Stop across,
                          Stop down, Word value) {
  constexpr int kBits = 2 * TileAxis::kWeightBits;
  const Word four = __ldg(reinterpret_cast<const Word*>(cells) + (across.cell * kBuckets + value));
  const Word base = (2 * op.bins.black() + 1) << (kBits - 1);
  return (__dp2a_lo(across.weight, four, 0U) * (down.weight & 0xFFFF) +
          (__dp2a_hi(across.weight, four, 0U) * (down.weight >> 16) + base)) >>
         kBits;
}

__device__ Word equalized(std::uint16_t, const Equalize& op, const std::uint8_t* cells, Stop across,
                          Stop down, Word value) {
  const auto [bin, fraction] = op.bins.position(value);
  const auto corners_at = [&](Word index) {
    const uint2 four =
        __ldg(reinterpret_cast<const uint2*>(cells) + (across.cell * kBuckets + index));
    const SampleStrip<std::uint16_t, 4> strip{0, {four.x, four.y}, 0};
    return Equalize::Corners{strip.real(0), strip.real(1), strip.real(2), strip.real(3)};
  };
  return floor_bits(op.deep_level(corners_at(bin), corners_at(bin + 1), fraction,
                                  __uint_as_float(across.weight), __uint_as_float(down.weight)));
}

constexpr int kCount = 8;
constexpr int kRows = 4;
using Shape = Patches<kCount, kRows>;

template <typename Sample>
__global__ void __launch_bounds__(Shape::kThreads)
    equalize_kernel(const __grid_constant__ KernelPass pass, const Equalize op,
                    const SampleRows<Sample> source, const SourcePlane corners,
                    const Stop* row_stops, const Stop* column_stops) {
  await_earlier_kernels();
  if (Shape::is_outside(pass)) return;
  const auto stops_at = [](const Stop* stops) {
    return reinterpret_cast<const std::uint8_t*>(stops);
  };
  const auto strips = source.template read<kCount, kRows>(Shape::first(), Shape::top());
  const auto across =
      load_words<2 * kCount, sizeof(uint4)>(stops_at(column_stops + Shape::first()));
  const auto down = load_words<2 * kRows, sizeof(uint4)>(stops_at(row_stops + Shape::top()));
  std::array<Words<SampleStrip<Sample, kCount>::kWords>, kRows> rows;
#pragma unroll
  for (int y = 0; y < kRows; ++y) {
    const Stop row{down[2 * y], down[2 * y + 1]};
    const std::uint8_t* cells = ColumnOf(corners, 0).at(row.cell);
    Words<kCount> results;
#pragma unroll
    for (int x = 0; x < kCount; ++x) {
      results[x] = equalized(Sample{}, op, cells, {across[2 * x], across[2 * x + 1]}, row,
                             strips[y].sample(x));
    }
    rows[y] = stored_words<Sample>(pass, results);
  }
  write_patch(pass, Shape::first() * sizeof(Sample), Shape::top(), rows);
}

constexpr int kPixels = 4;
template <typename L>
using ColourShape = Patches<kPixels * L::kChannels, 1>;

template <typename L>
__global__ void __launch_bounds__(ColourShape<L>::kThreads)
    add_change(const __grid_constant__ KernelPass pass,
               const std::array<SampleRows<typename L::Sample>, 3> inputs) {
  await_earlier_kernels();
  using P = ColourShape<L>;
  constexpr int kSamples = kPixels * L::kChannels;
  if (P::is_outside(pass)) return;
  const auto colours = inputs[0].template read<kSamples, 1>(P::first(), P::top())[0];
  const auto before = inputs[1].template read<kPixels, 1>(P::first() / L::kChannels, P::top())[0];
  const auto after = inputs[2].template read<kPixels, 1>(P::first() / L::kChannels, P::top())[0];
  Words<kSamples> results;
#pragma unroll
  for (int i = 0; i < kSamples; ++i) {
    const int x = i / L::kChannels;
    results[i] = __vimin_s32_relu(colours.sample(i) + after.sample(x) - before.sample(x),
                                  pass.format.max_value());
  }
  auto words = stored_words<typename L::Sample>(pass, results);
  if constexpr (L::kChannels == 4) {
#pragma unroll
    for (int i = 0; i < kPixels; ++i) words[i] = merge_channels(pass, words[i], colours.words[i]);
  }
  write_strip(pass, P::first() * L::kSampleBytes, P::top(), words);
}

}  // namespace

template <>
void launch(const CountTiles& op, const Launch& with) {
  const Pass& pass = with.pass;
  const auto [across, down] = op.grid;
  with_sample_type(pass.format, [&]<typename Sample>(Sample) {
    using Patch = CountedPatch<Sample>;
    const int lead = across.size % Patch::kRun == 0 ? 0 : Patch::kRun - 1;
    launch_kernel(count_tiles<Sample>,
                  Patch::grid(lead + across.size, down.size, across.tiles * down.tiles), with, op,
                  SampleRows<Sample>(pass.inputs[0], pass.border), pass.outputs[0]);
  });
}

template <>
void launch(const FitTileCurves& op, const Launch& with) {
  const Pass& pass = with.pass;
  const CurvePlanes planes{pass.source, pass.inputs.back().plane, pass.target,
                           pass.outputs[1].plane};
  with_sample_type(pass.format, [&]<typename Sample>(Sample) {
    launch_kernel(fit_curves<Sample>, {dim3(op.grid.x.tiles, op.grid.y.tiles), kBuckets}, with, op,
                  planes);
  });
}

template <>
void launch(const Equalize& op, const Launch& with) {
  const Pass& pass = with.pass;
  const int rows = round_up(pass.format.height, kRows);
  with_sample_type(pass.format, [&]<typename Sample>(Sample) {
    const Stop* stops = with.coefficients<Stop>(
        [&] { return stops_of<Sample>(op.grid, rows, round_up(pass.format.width, kCount)); });
    launch_kernel(equalize_kernel<Sample>, Shape::grid(pass.format), with, op,
                  SampleRows<Sample>(pass.inputs[0]), pass.inputs[1].plane, stops, stops + rows);
  });
}

template <>
void launch(const AddChange&, const Launch& with) {
  const Inputs inputs = with.pass.inputs;
  with_luma_layout(with.pass.format, [&]<typename L>(L) {
    using Rows = SampleRows<typename L::Sample>;
    launch_kernel(add_change<L>, ColourShape<L>::grid(with.pass.format), with,
                  std::array{Rows(inputs[0]), Rows(inputs[1]), Rows(inputs[2])});
  });
}

}  // namespace cufilters::cuda
