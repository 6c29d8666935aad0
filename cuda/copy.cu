// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/kernels.h"
#include "cuda/plane_io.cuh"

namespace cufilters::cuda {
namespace {

constexpr int kWords = 4;
constexpr int kRows = 4;
constexpr int kWarps = 4;

__global__ void fill_kernel(const __grid_constant__ KernelPass pass, Word stored) {
  const StripWriter<kWords> writer(pass,
                                   (blockIdx.x * kWarpSize + threadIdx.x) * kWords * kWordBytes);
  const int top = (blockIdx.y * kWarps + threadIdx.y) * kRows;
  for (int y = top; y < top + kRows; ++y) writer.write(y, {stored, stored, stored, stored});
}

}  // namespace

void launch(const Copy& /*op*/, const Launch& with) {
  const Pass& pass = with.pass;
  check(cudaMemcpy2DAsync(pass.target.data, pass.target.stride, pass.source.data,
                          pass.source.stride, pass.format.row_bytes(), pass.format.height,
                          cudaMemcpyDeviceToDevice, with.stream),
        "copy a plane");
}

void launch(const Fill& op, const Launch& with) {
  const PlaneFormat& format = with.pass.format;
  const Word repeat = format.sample_bytes() == 1 ? 0x01010101 : 0x00010001;
  const Grid grid{dim3(ceil_div(format.row_bytes(), kWarpSize * kWords * kWordBytes),
                       ceil_div(format.height, kWarps * kRows)),
                  dim3(kWarpSize, kWarps)};
  launch_kernel(fill_kernel, grid, with, (op.value << format.shift) * repeat);
}

cudaError_t probe_kernels() {
  cudaFuncAttributes attributes;
  return cudaFuncGetAttributes(&attributes, fill_kernel);
}

}  // namespace cufilters::cuda
