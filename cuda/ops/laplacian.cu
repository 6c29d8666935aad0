// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/laplacian.h"
#include "cuda/tiles/luma.cuh"
#include "cuda/tiles/separable.cuh"

namespace cufilters::cuda {
namespace {

struct DrawResponse {
  static constexpr int kTerms = 2;
  static constexpr auto kNarrowRadii = kNarrowRadiiOfLaplacian;
  static constexpr bool kReadsOriginals = false;

  Drawing drawing;
  bool is_signed;
  float zero_level;

  template <typename L, std::size_t Count>
  __device__ Floats<Count> levels(const KernelPass&, int, Floats<Count> responses,
                                  const Run<typename L::Sample, Count>&) const {
    if (is_signed) {
#pragma unroll
      for (float& r : responses) r = fminf(fmaxf(r * drawing.scale + zero_level, 0), drawing.range);
    } else {
#pragma unroll
      for (float& r : responses) r = above_black(drawing, fabsf(r));
    }
    // Rounding down keeps the floor.
#pragma unroll
    for (float& level : responses) level = __fadd_rd(level, drawing.black);
    return responses;
  }
};

Terms<2> terms_of(const Laplacian& op) {
  return {Term{op.curve, op.bell}, Term{op.bell, op.curve}};
}

}  // namespace

template <>
void launch(const Laplacian& op, const Launch& with) {
  with_sample_type(with.pass.format, [&]<typename Sample>(Sample) {
    launch_separable<Layout<Sample, 1>>(DrawResponse{op.drawing, op.is_signed, op.zero_level},
                                        terms_of(op), with);
  });
}

}  // namespace cufilters::cuda
