// SPDX-License-Identifier: LGPL-2.1-or-later
// Chooses among the ways to find a rank.
#include <cstdint>

#include "core/ops/rank.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/rank.cpp"
#include <hwy/foreach_target.h>

#include "cpu/ops/rank/bit_votes-inl.h"
#include "cpu/ops/rank/column_histograms-inl.h"
#include "cpu/ops/rank/median_network-inl.h"
#include "cpu/ops/rank/sorted_blocks-inl.h"
#include "cpu/rows/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

/// The largest windows, in samples, in which votes beat histograms. At 1080p with AVX-512 on Zen 5
/// they take 0.045 ms for each sample of the window, against 10 ms for any window; at 16 bits
/// 0.1 ms against 40.
template <typename Sample>
constexpr int largest_area_by_votes() {
  constexpr int kBytes = kLanes<std::uint8_t>;
  if (sizeof(Sample) == 1) return kBytes >= 64 ? 225 : (kBytes >= 32 ? 169 : 4 * kBytes);
  return kBytes >= 64 ? 361 : (kBytes >= 16 ? 289 : 16 * kBytes);
}

/// With AVX-512, networks of radius 3 and 4 take 1.6 and 4.2 ms, against 2.8 and 4.5 by votes. Each
/// halving of the vectors doubles that, and networks are slow to compile.
constexpr int kLargestNetworkRadius = kLanes<std::uint8_t> >= 32   ? 4
                                      : kLanes<std::uint8_t> >= 16 ? 3
                                                                   : 2;

/// Returns whether a network of this radius or a larger one has done the op.
template <typename Sample, int Radius>
bool apply_network(const Rank& op, const Pass& pass, Driver& driver) {
  if (op.is_square_median(Radius)) {
    Stencil<MedianNetwork<Sample, Radius>>::apply(pass, driver);
    return true;
  }
  if constexpr (Radius < kLargestNetworkRadius) {
    return apply_network<Sample, Radius + 1>(op, pass, driver);
  }
  return false;
}

template <typename Sample>
void select_rank(const Rank& op, const Pass& pass, Driver& driver) {
  const Window window = op.window;
  if (op.is_square_median(1)) return Stencil<Median3x3<Sample>>::apply(pass, driver);
  if (apply_network<Sample, 2>(op, pass, driver)) return;
  if (window.area() <= largest_area_by_votes<Sample>()) {
    driver.for_each_tile(pass, {window, BitVotes<Sample>::kColumnBytes},
                         [&](const Tile& tile) { BitVotes<Sample>(op, tile).run(); });
  } else if constexpr (sizeof(Sample) == 1) {
    driver.for_each_tile(pass, {window, ColumnHistograms::kColumnBytes},
                         [&](const Tile& tile) { select_by_column_histograms(op, tile); });
  } else {
    driver.for_each_tile(pass, {.window = window, .widest = SortedBlocks::kSide},
                         [&](const Tile& tile) { SortedBlocks(op, tile).run(); });
  }
}

void apply_rank(const Rank& op, const Pass& pass, Driver& driver) {
  with_sample_type(pass.format,
                   [&]<typename Sample>(Sample) { select_rank<Sample>(op, pass, driver); });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(Rank, apply_rank)
#endif
