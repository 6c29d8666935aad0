// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/kernels.h"
#include "cuda/separable.cuh"

namespace cufilters::cuda {
namespace {

struct DrawResponse {
  static constexpr int kTerms = 2;

  Drawing drawing;
  bool is_signed;
  float zero_level;

  template <typename L>
  __device__ void write(const KernelPass& pass, int first, int top, const Square& response) const {
    if (is_signed) {
      write_square<L>(pass, first, top, [&](int row, int x) {
        return clamped_floor_bits(response[row][x] * drawing.scale + zero_level, drawing.range,
                                  drawing.black);
      });
    } else {
      write_square<L>(pass, first, top,
                      [&](int row, int x) { return draw(drawing, fabsf(response[row][x])); });
    }
  }
};

Terms<2> terms_of(const Laplacian& op) {
  return {Term{op.curve, op.bell}, Term{op.bell, op.curve}};
}

}  // namespace

Coefficients coefficients(const Laplacian& op, const PlaneFormat& format) {
  return separable_coefficients(terms_of(op), format);
}

void launch(const Laplacian& op, const Launch& with) {
  with_sample_type(with.pass.format, [&]<typename Sample>(Sample) {
    launch_separable<Layout<Sample, 1>>(DrawResponse{op.drawing, op.is_signed, op.zero_level},
                                        terms_of(op), with);
  });
}

}  // namespace cufilters::cuda
