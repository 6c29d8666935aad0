// SPDX-License-Identifier: LGPL-2.1-or-later
// What core/ops/portable needs of CUDA, and the launch of a kernel over several working planes.
#pragma once

#include "core/ops/portable/portable.h"
#include "core/ops/working_planes.h"
#include "cuda/tiles/launch.cuh"

namespace cufilters::cuda {

CUFILTERS_PORTABLE int smaller(int value, int limit) {
  return min(value, limit);
}
CUFILTERS_PORTABLE float smaller(float value, float limit) {
  return fminf(value, limit);
}
CUFILTERS_PORTABLE int larger(int value, int limit) {
  return max(value, limit);
}
CUFILTERS_PORTABLE float larger(float value, float limit) {
  return fmaxf(value, limit);
}
CUFILTERS_PORTABLE float saturated(float value) {
  return __saturatef(value);
}
CUFILTERS_PORTABLE float to_float(int value) {
  return static_cast<float>(value);
}
CUFILTERS_PORTABLE int bits_of(float value) {
  return __float_as_int(value);
}
CUFILTERS_PORTABLE float float_of(int bits) {
  return __int_as_float(bits);
}

#include "core/ops/portable/basics-inl.h"

/// A kernel's argument, which its blocks index by their z. The first plane is the largest.
template <typename Plane>
using EachPlane = std::array<Plane, kMaxWorkingPlanes>;

template <typename Make>
auto each_plane(int count, Make make) {
  EachPlane<decltype(make(0))> planes{};
  for (int index = 0; index < count; ++index) planes.at(index) = make(index);
  return planes;
}

inline dim3 blocks_over(int width, int height, int block_width, int block_height, int planes = 1) {
  return dim3(ceil_div(width, block_width), ceil_div(height, block_height), planes);
}

}  // namespace cufilters::cuda
