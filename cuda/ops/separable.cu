// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/separable.h"
#include "cuda/tiles/separable.cuh"

namespace cufilters::cuda {
namespace {

struct PlainSums : AddOffsets {
  static constexpr int kTerms = 1;
  static constexpr auto kNarrowRadii = kNarrowRadiiOfSeparable;
};

struct UnsharpMask {
  static constexpr int kTerms = 1;
  static constexpr auto kNarrowRadii = kNarrowRadiiOfSharpen;
  static constexpr bool kReadsOriginals = true;

  float amount;
  float cutoff;

  template <typename L, std::size_t Count>
  __device__ Floats<Count> levels(const KernelPass& pass, int, const Floats<Count>& blurred,
                                  const Run<typename L::Sample, Count>& originals) const {
    Floats<Count> samples = centred<typename L::Sample, Count>(pass, originals);
#pragma unroll
    for (std::size_t i = 0; i < Count; ++i) {
      const float detail = samples[i] - blurred[i];
      if (fabsf(detail) >= cutoff) samples[i] = fmaf(amount, detail, samples[i]);
      samples[i] += pass.format.mid_value() + 0.5F;
    }
    return samples;
  }
};

Terms<1> terms_of(const SeparableKernel& kernel) {
  return {Term{kernel.x, kernel.y}};
}

}  // namespace

template <>
void launch(const Separable& op, const Launch& with) {
  with_layout(with.pass.format, [&]<typename L>(L) {
    launch_separable<L>(PlainSums{{op.offsets}}, terms_of(op.kernel), with);
  });
}

template <>
void launch(const Sharpen& op, const Launch& with) {
  with_layout(with.pass.format, [&]<typename L>(L) {
    launch_separable<L>(UnsharpMask{op.amount, op.cutoff}, terms_of(op.blur), with);
  });
}

}  // namespace cufilters::cuda
