// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/portable/weighted_mean.h"
#include "cuda/tiles/launch.cuh"

namespace cufilters::cuda {
namespace {

constexpr int kThreads = 128;

template <int Rows, typename Work>
__global__ void at_each_place(KernelPass, const __grid_constant__ Work work, int width,
                              int height) {
  await_earlier_kernels();
  const int x = blockIdx.x * kThreads + threadIdx.x;
  if (x >= width) return;
#pragma unroll
  for (int row = 0; row < Rows; ++row) {
    const int y = blockIdx.y * Rows + row;
    if (y < height) work(x, y);
  }
}

template <int Rows, typename Work>
void launch_over(int width, int height, const Work& work, const Launch& with) {
  launch_kernel(at_each_place<Rows, Work>,
                {dim3(ceil_div(width, kThreads), ceil_div(height, Rows)), kThreads}, with, work,
                width, height);
}

template <template <typename, typename> class Work>
void launch_over_samples(const PlaneFormat& products, const Launch& with) {
  constexpr int kRowsOfThread = 4;
  const Pass& pass = with.pass;
  with_product_types(pass.inputs[0].format, products,
                     [&]<typename Sample, typename Product>(Sample, Product) {
                       launch_over<kRowsOfThread>(pass.format.width, pass.format.height,
                                                  Work<Sample, Product>(pass), with);
                     });
}

}  // namespace

template <>
void launch(const Premultiply&, const Launch& with) {
  launch_over_samples<Premultiplier>(with.pass.outputs[0].format, with);
}

template <>
void launch(const Unpremultiply&, const Launch& with) {
  launch_over_samples<Unpremultiplier>(with.pass.inputs[1].format, with);
}

template <>
void launch(const WideBlur& op, const Launch& with) {
  const WideBlurrer blur(op, with.pass);
  launch_over<1>(blur.source.width, blur.stretches(), blur, with);
}

}  // namespace cufilters::cuda
