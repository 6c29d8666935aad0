// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/kernels.h"
#include "cuda/separable.cuh"

namespace cufilters::cuda {
namespace {

struct AddOffsets {
  static constexpr int kTerms = 1;

  Offsets offsets;

  template <typename L>
  __device__ void write(const KernelPass& pass, int first, int top, const Square& sums) const {
    write_with_offsets<L>(pass, first, top, sums, offsets);
  }
};

struct UnsharpMask {
  static constexpr int kTerms = 1;

  float amount;
  float cutoff;

  template <typename L>
  __device__ void write(const KernelPass& pass, int first, int top, const Square& blurred) const {
    using Sample = typename L::Sample;
    const ColumnGroupReader<Sample> reader(pass, first);
    const auto rows = reader.template read_rows<kQuad>(top);
    Square samples;
#pragma unroll
    for (int row = 0; row < kQuad; ++row) {
      samples[row] = centred<Sample>(pass, reader.values(rows[row]));
    }
    write_square<L>(pass, first, top, [&](int row, int x) {
      const float sample = samples[row][x];
      const float detail = sample - blurred[row][x];
      const float result = fabsf(detail) < cutoff ? sample : fmaf(amount, detail, sample);
      return clamped_floor_bits(result + (pass.format.mid_value() + 0.5F), pass.format.max_value());
    });
  }
};

Terms<1> terms_of(const SeparableKernel& kernel) {
  return {Term{kernel.x, kernel.y}};
}

}  // namespace

Coefficients coefficients(const Separable& op, const PlaneFormat& format) {
  return separable_coefficients(terms_of(op.kernel), format);
}

Coefficients coefficients(const Sharpen& op, const PlaneFormat& format) {
  return separable_coefficients(terms_of(op.blur), format);
}

void launch(const Separable& op, const Launch& with) {
  with_layout(with.pass.format, [&]<typename L>(L) {
    launch_separable<L>(AddOffsets{op.offsets}, terms_of(op.kernel), with);
  });
}

void launch(const Sharpen& op, const Launch& with) {
  with_layout(with.pass.format, [&]<typename L>(L) {
    launch_separable<L>(UnsharpMask{op.amount, op.cutoff}, terms_of(op.blur), with);
  });
}

}  // namespace cufilters::cuda
