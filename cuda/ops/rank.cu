// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/rank.h"
#include "cuda/ops/rank/methods.h"
#include "cuda/tiles/pairs.cuh"
#include "cuda/tiles/stencil.cuh"

namespace cufilters::cuda {
namespace {

/// With each row's three samples sorted, the median is the middle of the greatest low, the middle
/// middle and the least high.
struct Median3x3 : PairSorter {
  template <typename S>
  using Digest = std::array<SortedPairs, S::kPairs>;

  template <typename S>
  __device__ Digest<S> digest(const S& strip) const {
    using Sample = typename S::Sample;
    const auto pair = [&](int index) { return comparable<Sample>(strip.pair(index)); };
    Digest<S> sorted;
#pragma unroll
    for (int i = 0; i < S::kPairs; ++i) {
      sorted[i] = sort<Sample>(pair(i - S::kChannels), pair(i), pair(i + S::kChannels));
    }
    return sorted;
  }

  template <typename S>
  __device__ auto combine(const Digest<S>& a, const Digest<S>& b, const Digest<S>& c, int,
                          int) const {
    using Sample = typename S::Sample;
    Words<S::kPairs> medians;
#pragma unroll
    for (int i = 0; i < S::kPairs; ++i) {
      medians[i] = sort<Sample>(greatest<Sample>(a[i].low, b[i].low, c[i].low),
                                sort<Sample>(a[i].middle, b[i].middle, c[i].middle).middle,
                                least<Sample>(a[i].high, b[i].high, c[i].high))
                       .middle;
    }
    return S::pack_pairs(medians);
  }
};

}  // namespace

template <>
void launch(const Rank& op, const Launch& with) {
  if (op.is_square_median(1)) {
    with_layout(with.pass.format, [&]<typename L>(L) { launch_stencil<L>(Median3x3{}, with); });
  } else if (op.is_square_median(2) && with.pass.format.depth > kDeepestMajority5x5 &&
             with.workspace.is_hopper_or_later) {
    launch_deep_5x5_median(with);
  } else if (!try_majority_median(op, with) && !try_bit_plane_rank(op, with)) {
    launch_rank_sweep(op, with);
  }
}

}  // namespace cufilters::cuda
