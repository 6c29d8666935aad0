// SPDX-License-Identifier: LGPL-2.1-or-later
// Neighbouring threads work on a cell or a block, each on some of its columns.
#include "core/ops/motion.h"
#include "cuda/ops/motion/columns.cuh"

namespace cufilters::cuda {
namespace {

#include "core/ops/portable/motion-inl.h"
#include "core/ops/portable/warp-inl.h"

constexpr int kCellsAcross = kMotionTuning.cells_across;
constexpr int kCellsDown = kMotionTuning.cells_down;
constexpr int kThreads = kCellsAcross * kCellsDown * Columns::kThreads;

__device__ int2 own_cell() {
  return make_int2(blockIdx.x * kCellsAcross + threadIdx.x / Columns::kThreads,
                   blockIdx.y * kCellsDown + threadIdx.y);
}

Grid grid_of_cells(int columns, int rows, int planes) {
  return {blocks_over(columns, rows, kCellsAcross, kCellsDown, planes),
          dim3(kCellsAcross * Columns::kThreads, kCellsDown)};
}

template <typename Search>
__global__ void __launch_bounds__(kThreads, kMotionTuning.blocks_per_sm)
    fill_field(KernelPass, Search op, MotionPlanes planes) {
  await_earlier_kernels();
  // Threads past the field's edge repeat its last cell, since the shuffles need whole warps.
  const int2 cell = own_cell();
  const int column = planes.found.nearest_x(cell.x);
  const int row = planes.found.nearest_y(cell.y);
  const Motion motion = motion_at(op, planes, column, row);
  if (Columns::rank() == 0 && column == cell.x && row == cell.y) {
    planes.found.at(column, row) = motion;
  }
}

template <typename Search>
void launch_search(const Search& op, const Launch& with) {
  const MotionPlanes planes(with.pass);
  launch_kernel(fill_field<Search>, grid_of_cells(planes.found.width, planes.found.height, 1), with,
                op, planes);
}

__global__ void __launch_bounds__(kThreads, kMotionTuning.blocks_per_sm)
    warp(KernelPass, const __grid_constant__ Warp op,
         const __grid_constant__ EachPlane<WarpedPlane> planes) {
  await_earlier_kernels();
  const WarpedPlane& plane = planes[blockIdx.z];
  const int2 cell = own_cell();
  if (cell.x < WarpedPlane::blocks_along(plane.past.width) &&
      cell.y < WarpedPlane::blocks_along(plane.past.height)) {
    warp_block(op, plane, cell.x, cell.y);
  }
}

}  // namespace

template <>
void launch(const TrackMotion& op, const Launch& with) {
  launch_search(op, with);
}

template <>
void launch(const RefineMotion& op, const Launch& with) {
  launch_search(op, with);
}

template <>
void launch(const ChooseMotion& op, const Launch& with) {
  launch_search(op, with);
}

template <>
void launch(const Warp& op, const Launch& with) {
  const int count = WarpedPlane::count(with.pass);
  const auto planes = each_plane(count, [&](int index) { return WarpedPlane(with.pass, index); });
  launch_kernel(warp,
                grid_of_cells(WarpedPlane::blocks_along(planes[0].past.width),
                              WarpedPlane::blocks_along(planes[0].past.height), count),
                with, op, planes);
}

}  // namespace cufilters::cuda
