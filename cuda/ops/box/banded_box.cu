// SPDX-License-Identifier: LGPL-2.1-or-later
// A box on the tensor cores. Its taps are ones, and its row sums fit two bytes.
#include <algorithm>
#include <optional>

#include "cuda/ops/box/methods.h"
#include "cuda/tiles/banded.cuh"

namespace cufilters::cuda {
namespace {

struct Means {
  static constexpr int kTapBytes = 1;
  /// Up to here, the product with `inverse_area` gives every mean exactly.
  static constexpr int kMaxRadius = 31;
  static constexpr int kRowShift = 0;

  Word half_area;
  Word inverse_area;  // rounded up, in units of 2^-32
  bool compares = false;
  Word threshold = 0;  // with the difference of a sample and its mean, it sets each half's top bit
  Word above = 0;
  Word otherwise = 0;

  template <typename Add>
  __device__ SumMatrix column_sums(const Add& add) const {
    SumMatrix low{half_area, half_area, half_area, half_area};
    SumMatrix high{};
    add(0, 0, low);
    add(0, 1, high);
#pragma unroll
    for (int i = 0; i < 4; ++i) low[i] += high[i] << 8;
    return low;
  }

  __device__ Word samples_of(const Words<4>& sums) const {
    const auto mean = [&](int i) { return __umulhi(sums[i], inverse_area); };
    return __byte_perm(__byte_perm(mean(0), mean(1), 0x40), __byte_perm(mean(2), mean(3), 0x40),
                       0x5410);
  }

  __device__ bool reads_originals(const KernelPass& pass) const {
    return compares || pass.filtered != ~0U;
  }

  __device__ Word finish(const KernelPass& pass, Word means, Word originals) const {
    if (!compares) return merge_channels(pass, means, originals);
    const auto excess = [&](Word two_bytes) {
      return __byte_perm(originals, 0, two_bytes) + threshold - __byte_perm(means, 0, two_bytes);
    };
    Word is_above;  // these digits spread each half's top bit over a byte
    asm("prmt.b32 %0, %1, %2, 0xFDB9;" : "=r"(is_above) : "r"(excess(0x4140)), "r"(excess(0x4342)));
    return (above & is_above) | (otherwise & ~is_above);
  }
};

}  // namespace

bool try_banded_box(Window window, std::optional<Comparison> comparison, const Launch& with) {
  const Word area = window.area();
  if (with.pass.format.sample_bytes() > 1 || with.pass.border == Border::inside || area == 1 ||
      std::max(window.radius_x, window.radius_y) > Means::kMaxRadius) {
    return false;
  }
  Means means{area / 2, ~Word{0} / area + 1};
  if (comparison) {
    means.compares = true;
    means.threshold = (0x7FFF - std::clamp(comparison->bias, -256, 256)) * 0x10001U;
    means.above = comparison->above * 0x01010101U;
    means.otherwise = comparison->otherwise * 0x01010101U;
  }
  const auto one = [](int /*distance*/) { return Word{1}; };
  launch_banded(means, window, one, one, with);
  return true;
}

}  // namespace cufilters::cuda
