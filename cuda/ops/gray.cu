// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/gray.h"
#include "cuda/tiles/luma.cuh"
#include "cuda/tiles/stencil.cuh"

namespace cufilters::cuda {
namespace {

/// A stencil that ignores the neighbours, whose loads the compiler then drops.
struct GrayFilter {
  Gray op;

  template <typename S>
  __device__ S digest(const S& strip) const {
    return strip;
  }

  template <typename S>
  __device__ auto combine(const S&, const S& own, const S&, int, int) const {
    return gray_pixels<S>([&](int x) { return luma_of(own, x, op.luma_weights); });
  }
};

}  // namespace

template <>
void launch(const Gray& op, const Launch& with) {
  if (with.pass.format.channels == 3) {
    launch_stencil<Layout<std::uint8_t, 3>>(GrayFilter{op}, with);
  } else {
    launch_stencil<Layout<std::uint8_t, 4>>(GrayFilter{op}, with);
  }
}

}  // namespace cufilters::cuda
