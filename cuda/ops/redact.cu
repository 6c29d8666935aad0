// SPDX-License-Identifier: LGPL-2.1-or-later
// Two launches for any number of boxes. The first copies the frame, and finds the cells' means
// while it waits for memory. The second draws them.
#include <bit>

#include "core/ops/portable/stored_samples.h"
#include "core/ops/redact.h"
#include "cuda/tiles/bits.cuh"
#include "cuda/tiles/nearby_outlines.cuh"

namespace cufilters::cuda {
namespace {

constexpr int kPiecesOfThread = 4;      // in the copy
constexpr int kMostBlocksOfGrid = 256;  // that take the cells of one box's component in turn
/// About as many threads as a large GPU holds at once. Few boxes share them out, since they may be
/// large.
constexpr int kThreadsAtOnce = 1 << 18;

constexpr int kDrawingWarps = 4;
constexpr int kTileRows = 16;  // a warp takes a tile, and each lane a column of it

struct Plane {
  PlaneFormat format;
  SourcePlane source;
  TargetPlane target;
  int piece_bytes;  // the widest access that is aligned and divides a row
  int pieces_of_row;
  int first_block;
};

struct Scene {
  Redact op;
  std::array<Plane, kMaxPlanes> planes;
  Outlines outlines;
  std::uint16_t* means;
  int blocks_of_grid;
  int measuring_blocks;
};

template <typename Piece>
__device__ void copy_pieces(const Plane& plane) {
  const int first = (blockIdx.x - plane.first_block) * blockDim.x * kPiecesOfThread + threadIdx.x;
  std::array<Piece, kPiecesOfThread> pieces;
  std::array<int, kPiecesOfThread> rows;
  const auto column = [&](int i) { return first + i * blockDim.x - rows[i] * plane.pieces_of_row; };
#pragma unroll
  for (int i = 0; i < kPiecesOfThread; ++i) {
    rows[i] = (first + i * blockDim.x) / plane.pieces_of_row;
    if (rows[i] < plane.format.height)
      pieces[i] = load_sample<Piece>(plane.source.row(rows[i]), column(i));
  }
#pragma unroll
  for (int i = 0; i < kPiecesOfThread; ++i) {
    if (rows[i] < plane.format.height)
      store_sample(plane.target.row(rows[i]), column(i), pieces[i]);
  }
}

/// `threads` is the whole block, or its first warp. The first thread gets the result.
__device__ std::uint64_t block_sum(std::uint64_t own, int threads) {
  __shared__ std::uint64_t of_warps[kWarpSize];
  for (int lanes = kWarpSize / 2; lanes > 0; lanes /= 2)
    own += __shfl_down_sync(kWholeWarp, own, lanes);
  if (threads == kWarpSize) return own;
  __syncthreads();
  if (threadIdx.x % kWarpSize == 0) of_warps[threadIdx.x / kWarpSize] = own;
  __syncthreads();
  if (threadIdx.x != 0) return 0;
  for (int warp = 1; warp < threads / kWarpSize; ++warp) own += of_warps[warp];
  return own;
}

template <typename Sample>
__device__ std::uint16_t mean_of(const Rectangle& cell, const Redact::Samples& samples,
                                 const Plane& plane, int threads) {
  const int width = cell.right - cell.left;
  // The threads lie in rows about as wide as the cell.
  const int lane_bits = min(32 - __clz(width - 1), 31 - __clz(threads));
  std::uint64_t sum = 0;
  for (int x = cell.left + (threadIdx.x & ((1 << lane_bits) - 1)); x < cell.right;
       x += 1 << lane_bits) {
    std::uint32_t column = 0;
#pragma unroll 8
    for (int y = cell.top + (threadIdx.x >> lane_bits); y < cell.bottom;
         y += threads >> lane_bits) {
      column +=
          load_value<Sample>(plane.source.row(y), samples.first + x * samples.step, plane.format);
    }
    sum += column;
  }
  sum = block_sum(sum, threads);
  const std::uint32_t count = width * (cell.bottom - cell.top);
  return threadIdx.x == 0 ? (sum + count / 2) / count : 0;
}

template <typename Sample>
__device__ void measure_cells(const Scene& scene) {
  const Redact& op = scene.op;
  const int grid_index = blockIdx.x / scene.blocks_of_grid;
  const int outline = grid_index / op.component_count;
  const int component = grid_index % op.component_count;
  const Redact::Samples& samples = op.components[component];
  // To work out the grid costs a warp more than a small cell's sum, so then only one warp stays.
  const Rectangle& box = scene.outlines.data()[outline].box;
  const int side = max(box.right - box.left, box.bottom - box.top);
  const int threads = side <= op.cells * kWarpSize ? kWarpSize : blockDim.x;
  if (threadIdx.x >= threads) return;
  const CellGrid grid(scene.outlines.data()[outline], op.cells, samples.format);
  if (grid.is_empty()) return;
  const int columns = grid.x.last_cell - grid.x.first_cell + 1;
  const int count = columns * (grid.y.last_cell - grid.y.first_cell + 1);
  for (int cell = blockIdx.x % scene.blocks_of_grid; cell < count; cell += scene.blocks_of_grid) {
    const int x = grid.x.first_cell + cell % columns;
    const int y = grid.y.first_cell + cell / columns;
    const std::uint16_t mean =
        mean_of<Sample>({grid.x.first_sample_of(x), grid.y.first_sample_of(y),
                         grid.x.first_sample_of(x + 1), grid.y.first_sample_of(y + 1)},
                        samples, scene.planes[samples.plane], threads);
    if (threadIdx.x == 0)
      scene.means[op.means_of(outline, component) + y * op.means_in_row() + x] = mean;
  }
}

template <typename Sample>
__global__ void __launch_bounds__(1024)
    copy_and_measure(KernelPass, const __grid_constant__ Scene scene) {
  await_earlier_kernels();
  if (blockIdx.x < scene.measuring_blocks) return measure_cells<Sample>(scene);
  int index = kMaxPlanes - 1;
  while (blockIdx.x < scene.planes[index].first_block) --index;
  const Plane& plane = scene.planes[index];
  if (plane.piece_bytes == sizeof(uint4)) return copy_pieces<uint4>(plane);
  if (plane.piece_bytes >= kWordBytes) return copy_pieces<Word>(plane);
  copy_pieces<Sample>(plane);
}

/// Its blocks take one box's tiles in turn, for one component.
template <typename Sample>
__global__ void draw(KernelPass, const __grid_constant__ Scene scene) {
  await_earlier_kernels();
  __shared__ NearbyOutlines later;
  const Redact& op = scene.op;
  const Redact::Samples& samples = op.components[blockIdx.z];
  const Plane& plane = scene.planes[samples.plane];
  const Outline& outline = scene.outlines.data()[blockIdx.y];
  const Rectangle drawn = samples_under(outline.reach, samples.format);
  const int tiles_abreast = ceil_div(drawn.right - drawn.left, kWarpSize);
  const int tiles = tiles_abreast * ceil_div(drawn.bottom - drawn.top, kTileRows);
  if (static_cast<int>(blockIdx.x) * kDrawingWarps >= tiles) return;
  // Boxes that only touch may share a chroma sample.
  const auto [left, top, right, bottom] = outline.reach;
  later.find(scene.outlines, blockIdx.y + 1, {left - 1, top - 1, right + 1, bottom + 1});

  const CellGrid grid(outline, op.cells, samples.format);
  const std::uint16_t* means = scene.means + op.means_of(blockIdx.y, blockIdx.z);
  const bool fills = op.style == Redact::Style::fill;
  for (int tile = blockIdx.x * kDrawingWarps + threadIdx.y; tile < tiles;
       tile += gridDim.x * kDrawingWarps) {
    const int x = drawn.left + tile % tiles_abreast * kWarpSize + threadIdx.x;
    const int first_row = drawn.top + tile / tiles_abreast * kTileRows;
    Word rows_to_draw = x < drawn.right ? low_bits(drawn.bottom - first_row) : 0;
    for (int i = 0; i < later.count; ++i) {
      const Rectangle over =
          samples_under(scene.outlines.data()[later.indices[i]].reach, samples.format);
      if (x >= over.left && x < over.right)
        rows_to_draw &= low_bits(over.top - first_row) | ~low_bits(over.bottom - first_row);
    }

    const int across = grid.x.place_of(x, op.style);
    const auto mean_in_row = [&](int cell_y) {
      const std::uint16_t* row = means + cell_y * op.means_in_row();
      return between_cells(__ldg(row + across / kCellParts),
                           __ldg(row + grid.x.cell_after(across / kCellParts)),
                           across % kCellParts);
    };
    // Each lane divides for one row.
    const int own_down = grid.y.place_of(first_row + threadIdx.x % kTileRows, op.style);
    const ColumnOf column(plane.target, (samples.first + x * samples.step) * sizeof(Sample));
    int cell = -1;
    int upper = samples.fill;
    int lower = samples.fill;
#pragma unroll 4
    for (int row = 0; row < kTileRows; ++row) {
      const int down = __shfl_sync(kWholeWarp, own_down, row);
      if (!fills && down >> kCellBits != cell) {
        cell = down >> kCellBits;
        upper = mean_in_row(cell);
        lower = mean_in_row(grid.y.cell_after(cell));
      }
      if ((rows_to_draw >> row & 1) == 0) continue;
      store_value<Sample>(column.at(first_row + row), 0, plane.format,
                          between_cells(upper, lower, down & (kCellParts - 1)));
    }
  }
}

/// Returns the number of blocks, those that measure included.
int share_out_copy(const Pass& pass, int threads, Scene& scene) {
  int blocks = scene.measuring_blocks;
  for (std::size_t index = 0; index < kMaxPlanes; ++index) {
    Plane& plane = scene.planes[index];
    plane.first_block = blocks;
    if (index >= pass.outputs.size()) continue;
    plane.format = pass.inputs[index].format;
    plane.source = pass.inputs[index].plane;
    plane.target = pass.outputs[index].plane;
    const int row_bytes = plane.format.row_bytes();
    const int widest =
        std::min({alignment_of(plane.source), alignment_of(plane.target), row_bytes & -row_bytes});
    plane.piece_bytes = widest == sizeof(uint4)
                            ? widest
                            : (widest >= kWordBytes ? kWordBytes : plane.format.sample_bytes());
    plane.pieces_of_row = row_bytes / plane.piece_bytes;
    blocks += ceil_div(plane.pieces_of_row * plane.format.height, threads * kPiecesOfThread);
  }
  return blocks;
}

}  // namespace

template <>
void launch(const Redact& op, const Launch& with) {
  const Pass& pass = with.pass;
  Scene scene{};
  scene.op = op;
  scene.outlines = pass.inputs.back().entries<Outline>();
  const int count = scene.outlines.size();
  const int grids = count * op.component_count;
  scene.means = with.workspace.between_kernels.reserve<std::uint16_t>(with.allocator,
                                                                      op.room_for_means(count));
  scene.blocks_of_grid = std::min(op.cells * op.cells, kMostBlocksOfGrid);
  scene.measuring_blocks = op.style == Redact::Style::fill ? 0 : grids * scene.blocks_of_grid;
  const unsigned share = scene.measuring_blocks > 0 ? kThreadsAtOnce / scene.measuring_blocks : 0;
  const int threads = std::clamp<int>(std::bit_floor(share), 2 * kWarpSize, 1024);
  const int blocks = share_out_copy(pass, threads, scene);

  with_sample_type(pass.format, [&]<typename Sample>(Sample) {
    launch_kernel(copy_and_measure<Sample>, {dim3(blocks), dim3(threads)}, with, scene);
    if (count == 0) return;
    const int drawing_blocks = std::max(4, kThreadsAtOnce / (kDrawingWarps * kWarpSize) / grids);
    launch_kernel(draw<Sample>,
                  {dim3(drawing_blocks, count, op.component_count), dim3(kWarpSize, kDrawingWarps)},
                  with, scene);
  });
}

}  // namespace cufilters::cuda
