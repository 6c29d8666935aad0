// SPDX-License-Identifier: LGPL-2.1-or-later
// A thread makes a quad.
#include "core/ops/working_planes.h"
#include "cuda/tiles/lanes.cuh"
#include "cuda/tiles/quads.cuh"

namespace cufilters::cuda {
namespace {

#include "core/ops/portable/working_planes-inl.h"

constexpr dim3 kBlock(32, 8);

__device__ int2 own_quad() {
  return make_int2((blockIdx.x * blockDim.x + threadIdx.x) * kQuad,
                   blockIdx.y * blockDim.y + threadIdx.y);
}

__device__ bool lies_in(const PlaneFormat& format, int2 place) {
  return place.x < format.width && place.y < format.height;
}

Grid grid_of_quads(const PlaneFormat& format, int planes) {
  return {blocks_over(format.width, format.height, kBlock.x * kQuad, kBlock.y, planes), kBlock};
}

template <typename Operand>
EachPlane<Operand> listed(std::span<const Operand> operands) {
  return each_plane(operands.size(), [&](int index) { return operands[index]; });
}

__device__ Quad read_widened(const Input& input, int2 place) {
  Quad quad = read_samples(input, place.x, place.y);
  for (int& value : quad) value = widened(value, input.format.depth, input.format.shift);
  return quad;
}

__global__ void widen(KernelPass, const __grid_constant__ EachPlane<Input> inputs,
                      const __grid_constant__ EachPlane<Output> outputs) {
  await_earlier_kernels();
  const int2 place = own_quad();
  const Input& input = inputs[blockIdx.z];
  if (!lies_in(input.format, place)) return;
  write_working(read_widened(input, place), outputs[blockIdx.z].plane, place.x, place.y);
}

__global__ void convert_to_opponent(KernelPass pass, EachPlane<Input> inputs,
                                    EachPlane<Output> outputs) {
  await_earlier_kernels();
  const int2 place = own_quad();
  if (!lies_in(pass.format, place)) return;
  EachPlane<Quad> quads;
#pragma unroll
  for (int plane = 0; plane < 3; ++plane) quads[plane] = read_widened(inputs[plane], place);
#pragma unroll
  for (int x = 0; x < kQuad; ++x) {
    const Colour colour = to_opponent({quads[0][x], quads[1][x], quads[2][x]});
    for (int plane = 0; plane < 3; ++plane) quads[plane][x] = colour[plane];
  }
#pragma unroll
  for (int plane = 0; plane < 3; ++plane) {
    write_working(quads[plane], outputs[plane].plane, place.x, place.y);
  }
}

__global__ void convert_from_opponent(KernelPass pass, EachPlane<Input> inputs,
                                      EachPlane<WorkingPlane> opponent, EachPlane<Output> outputs) {
  await_earlier_kernels();
  const int2 place = own_quad();
  if (!lies_in(pass.format, place)) return;
  EachPlane<Quad> quads;
  EachPlane<Quad> wanted;
#pragma unroll
  for (int plane = 0; plane < 3; ++plane) {
    quads[plane] = read_widened(inputs[plane], place);
    wanted[plane] = read_working(opponent[plane], place.x, place.y);
  }
#pragma unroll
  for (int x = 0; x < kQuad; ++x) {
    const Colour colour = from_opponent({quads[0][x], quads[1][x], quads[2][x]},
                                        {wanted[0][x], wanted[1][x], wanted[2][x]});
    for (int plane = 0; plane < 3; ++plane) quads[plane][x] = colour[plane];
  }
#pragma unroll
  for (int plane = 0; plane < 3; ++plane) {
    write_narrowed(quads[plane], outputs[plane].format, outputs[plane].plane, place.x, place.y);
  }
}

__global__ void halve(KernelPass, const __grid_constant__ EachPlane<WorkingPlane> sources,
                      const __grid_constant__ EachPlane<Output> outputs) {
  await_earlier_kernels();
  const int2 place = own_quad();
  if (!lies_in(outputs[0].format, place)) return;
  const WorkingPlane& source = sources[blockIdx.z];
  const int left = 2 * place.x;
  std::array<Quad, 4> rows;
#pragma unroll
  for (int down = 0; down < 4; ++down) {
    const int y = source.nearest_y(2 * place.y + down - 1);
    std::array<int, 2 * kQuad + 2> line;
    if (left + 2 * kQuad <= source.width) {
      const std::array middle{read_working(source, left, y), read_working(source, left + kQuad, y)};
      memcpy(&line[1], &middle, sizeof(middle));
    } else {
#pragma unroll
      for (int x = 0; x < 2 * kQuad; ++x) line[1 + x] = source.nearest(left + x, y);
    }
    line.front() = source.nearest(left - 1, y);
    line.back() = source.nearest(left + 2 * kQuad, y);
#pragma unroll
    for (int x = 0; x < kQuad; ++x) {
      rows[down][x] = halving_sum(line[2 * x], line[2 * x + 1], line[2 * x + 2], line[2 * x + 3]);
    }
  }
  Quad halved;
#pragma unroll
  for (int x = 0; x < kQuad; ++x) {
    halved[x] =
        rounded_shift(halving_sum(rows[0][x], rows[1][x], rows[2][x], rows[3][x]), kHalvingBits);
  }
  write_working(halved, outputs[blockIdx.z].plane, place.x, place.y);
}

EachPlane<WorkingPlane> working_planes(Inputs inputs) {
  return each_plane(inputs.size(), [&](int index) { return WorkingPlane(inputs[index]); });
}

}  // namespace

template <>
void launch(const Widen&, const Launch& with) {
  const Pass& pass = with.pass;
  launch_kernel(widen, grid_of_quads(pass.format, pass.inputs.size()), with, listed(pass.inputs),
                listed(pass.outputs));
}

template <>
void launch(const ToOpponent&, const Launch& with) {
  const Pass& pass = with.pass;
  launch_kernel(convert_to_opponent, grid_of_quads(pass.format, 1), with, listed(pass.inputs),
                listed(pass.outputs));
}

template <>
void launch(const FromOpponent&, const Launch& with) {
  const Pass& pass = with.pass;
  launch_kernel(convert_from_opponent, grid_of_quads(pass.format, 1), with,
                listed(pass.inputs.first(3)), working_planes(pass.inputs.last(3)),
                listed(pass.outputs));
}

template <>
void launch(const Halve&, const Launch& with) {
  const Pass& pass = with.pass;
  launch_kernel(halve, grid_of_quads(pass.outputs[0].format, pass.inputs.size()), with,
                working_planes(pass.inputs), listed(pass.outputs));
}

}  // namespace cufilters::cuda
