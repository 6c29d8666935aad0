// SPDX-License-Identifier: LGPL-2.1-or-later
// Arithmetic that is long, and must agree to the bit, is written once for both back ends: in the
// -inl.h files of this folder. They have no guard, includes or namespace. A back end includes them
// within its own namespace, which on the CPU is once for each instruction set, after
// cpu/rows/lanes-inl.h or cuda/tiles/lanes.cuh. Their templates take a number or a vector of them.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "core/ops/pass.h"

#ifdef __CUDACC__
#define CUFILTERS_PORTABLE __device__ __forceinline__
// Only then can an array live in registers.
#define CUFILTERS_UNROLLED _Pragma("unroll")
#else
#define CUFILTERS_PORTABLE __attribute__((always_inline)) inline
#define CUFILTERS_UNROLLED
#endif

namespace cufilters {

/// A resource that the executor holds, as values.
template <typename Value>
struct PlaneOf {
  Value* values = nullptr;
  int stride = 0;
  int width = 0;
  int height = 0;

  PlaneOf() = default;
  template <typename Byte>
  explicit PlaneOf(const Operand<Byte>& operand)
      : values(operand.template values<std::remove_const_t<Value>>()),
        stride(static_cast<int>(operand.plane.stride / sizeof(Value))),
        width(operand.format.width),
        height(operand.format.height) {}

  constexpr Value* row(int y) const { return values + y * stride; }
  constexpr Value& at(int x, int y) const { return values[y * stride + x]; }
  constexpr int nearest_x(int x) const { return std::max(0, std::min(x, width - 1)); }
  constexpr int nearest_y(int y) const { return std::max(0, std::min(y, height - 1)); }
  constexpr Value& nearest(int x, int y) const { return at(nearest_x(x), nearest_y(y)); }
};

using WorkingPlane = PlaneOf<const std::uint16_t>;

}  // namespace cufilters
