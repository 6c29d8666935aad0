// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/copy.h"
#include "cuda/tiles/column_group.cuh"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace {

constexpr int kWords = 4;
constexpr int kBytes = kWords * kWordBytes;
constexpr int kRows = 8;
constexpr int kWarps = 2;

/// For threads that take `bytes` of each row.
Grid grid_for(const PlaneFormat& format, int bytes) {
  return {dim3(ceil_div(format.row_bytes(), kWarpSize * bytes),
               ceil_div(format.height, kWarps * kRows)),
          dim3(kWarpSize, kWarps)};
}

__device__ int place_in_row() {
  return blockIdx.x * kWarpSize + threadIdx.x;
}

__device__ int first_row() {
  return (blockIdx.y * kWarps + threadIdx.y) * kRows;
}

template <int Count>
__global__ void fill_kernel(const __grid_constant__ KernelPass pass, Word stored) {
  await_earlier_kernels();
  std::array<Words<Count>, kRows> strips;
#pragma unroll
  for (int i = 0; i < kRows * Count; ++i) strips[i / Count][i % Count] = stored;
  write_patch(pass, place_in_row() * Count * kWordBytes, first_row(), strips);
}

/// For aligned rows of whole strips.
__global__ void regular_copy_kernel(const __grid_constant__ KernelPass pass) {
  await_earlier_kernels();
  const int x = place_in_row() * kBytes;
  if (x >= pass.row_bytes) return;
  const ColumnOf column(pass.source, x);
  std::array<Words<kWords>, kRows> strips;
#pragma unroll
  for (int i = 0; i < kRows; ++i) {
    strips[i] = load_words<kWords, kBytes>(column.at(min(first_row() + i, pass.format.height - 1)));
  }
  write_patch(pass, x, first_row(), strips);
}

template <typename Sample>
__global__ void copy_kernel(const __grid_constant__ KernelPass pass) {
  await_earlier_kernels();
  const int first = place_in_row() * kColumnGroup;
  if (first >= pass.format.row_samples()) return;
  write_patch(pass, first * sizeof(Sample), first_row(),
              ColumnGroupReader<Sample>(pass, first).template read_rows<kRows>(first_row()));
}

}  // namespace

// On an H100, cudaMemcpy2DAsync takes 13.5 microseconds for a 4K plane, and a kernel 8.7.
template <>
void launch(const Copy& /*op*/, const Launch& with) {
  const KernelPass pass(with.pass);
  if (pass.source_alignment >= kBytes && pass.row_bytes % kBytes == 0) {
    return launch_kernel(regular_copy_kernel, grid_for(pass.format, kBytes), with);
  }
  with_sample_type(pass.format, [&]<typename Sample>(Sample) {
    launch_kernel(copy_kernel<Sample>, grid_for(pass.format, kColumnGroup * sizeof(Sample)), with);
  });
}

template <>
void launch(const Fill& op, const Launch& with) {
  const PlaneFormat& format = with.pass.format;
  const Word repeat = format.sample_bytes() == 1 ? 0x01010101 : 0x00010001;
  const Word stored = (op.value << format.shift) * repeat;
  if (KernelPass(with.pass).target_alignment >= kBytes) {
    launch_kernel(fill_kernel<kWords>, grid_for(format, kBytes), with, stored);
  } else {
    launch_kernel(fill_kernel<1>, grid_for(format, kWordBytes), with, stored);
  }
}

}  // namespace cufilters::cuda
