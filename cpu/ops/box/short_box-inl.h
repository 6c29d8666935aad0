// SPDX-License-Identifier: LGPL-2.1-or-later
// A box of 8-bit samples, nearly all in 16-bit lanes and with no shuffle between them. From one row
// to the next, a window's sum changes by a sum of differences that fits such a lane.

#include <algorithm>
#include <array>
#include <cstdint>

#include "cpu/rows/filter_rows.h"
#include "cpu/rows/pairs-inl.h"
#include "cpu/rows/prefetch.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

class ShortBox {
 public:
  static constexpr int kColumnBytes = 11;

  /// Its cost grows with the root of the width. Beyond this radius, a running sum is as quick.
  static bool takes(Window window, const Pass& pass) {
    constexpr int kLargestRadius = 31;
    return pass.format.sample_bytes() == 1 && pass.border != Border::inside &&
           std::max(window.radius_x, window.radius_y) <= kLargestRadius;
  }

  ShortBox(Window window, const Tile& tile)
      : window_(window),
        tile_(tile),
        reach_(window.radius_x * tile.channels()),
        group_(best_group(window.width())),
        changes_(take_row<std::int16_t>(tile.scratch, tile.samples() + 2 * reach_)),
        groups_(group_ == 1 ? changes_
                            : take_row<std::int16_t>(tile.scratch, tile.samples() + 2 * reach_)),
        sums_(tile.scratch.take<Sums>(round_up(tile.samples(), kBlock) / kStep)) {}

  void run() const {
    RowReader<std::uint8_t> reader(tile_, window_.radius_x, 2);
    RowWriter<std::uint8_t> writer(tile_, Prefetching::by_lookahead);
    const auto* zeros = take_row<std::uint8_t>(tile_.scratch, tile_.samples(), reach_);
    auto* discarded = take_row<std::uint8_t>(tile_.scratch, tile_.samples());
    for (int y = tile_.top - 2 * window_.radius_y; y < tile_.bottom; ++y) {
      const std::uint8_t* leaving = y > tile_.top ? reader.read(y - window_.radius_y - 1) : zeros;
      subtract(reader.read(y + window_.radius_y) - reach_, leaving - reach_);
      if (group_ > 1) sum_groups();
      const auto make_row = [&](std::uint8_t* means) {
        slide_and_average(Lookahead(tile_, y, window_.radius_y), means);
      };
      y < tile_.top ? make_row(discarded) : writer.write(y, make_row);
    }
  }

 private:
  static constexpr int kStep = kLanes<std::int16_t>;
  /// Vectors that share the cost of a loop over terms.
  static constexpr int kVectors = std::min(kBlock / kStep, 4);
  using Run = std::array<Shorts, kVectors>;

  /// A window is some groups of columns, which all windows share, and a few more columns.
  static int best_group(int width) {
    constexpr int kTermsOfPass = 2;
    const auto terms = [=](int group) {
      return group == 1 ? width : kTermsOfPass + group + width / group + width % group;
    };
    int best = 1;
    for (int group = 2; group < width; ++group) {
      if (terms(group) < terms(best)) best = group;
    }
    return best;
  }

  static HWY_INLINE Run sum_of(const std::int16_t* terms, int count, std::ptrdiff_t distance) {
    Run sums;
    for (Shorts& sum : sums) sum = splat<std::int16_t>(0);
    for (; count > 0; --count, terms += distance) {
      for (int v = 0; v < kVectors; ++v) sums[v] += load(terms + v * kStep);
    }
    return sums;
  }

  void subtract(const std::uint8_t* entering, const std::uint8_t* leaving) const {
    const int count = tile_.samples() + 2 * reach_;
    std::int16_t* changes = changes_;
    HWY_UNROLL(2)
    for (int i = 0; i < count; i += kStep) {
      store(load_as<std::int16_t>(entering + i) - load_as<std::int16_t>(leaving + i), changes + i);
    }
  }

  void sum_groups() const {
    const ShortBox self = *this;  // which no store can change
    const int pixel = tile_.channels();
    const int count = tile_.samples() + (window_.width() - group_) * pixel;
    for (int i = 0; i < count; i += kVectors * kStep) {
      Run sums = sum_of(self.changes_ + i, self.group_, pixel);
      for (int v = 0; v < kVectors; ++v) store(sums[v], self.groups_ + i + v * kStep);
    }
  }

  void slide_and_average(Lookahead lookahead, std::uint8_t* means) const {
    const ShortBox self = *this;
    const int pixel = tile_.channels();
    const int count = tile_.samples();
    const int groups = window_.width() / group_;
    const int singles = window_.width() % group_;
    const std::int16_t* first_single = changes_ + groups * group_ * pixel;
    constexpr std::array<std::int16_t, 2> kOnes{1, 1};
    const Pairs ones = splat_pair(kOnes.data());
    // An odd area keeps the mean 1 / (2 area) from a tie, and the floats are off by far less.
    const auto inverse_area = splat(1.0F / static_cast<float>(window_.area()));
    const auto half = splat(0.5F);
    Sums* sums = sums_;
    for (int i = 0; i < count; i += kVectors * kStep) {
      lookahead.fetch<std::uint8_t, kVectors * kStep>(i);
      Run of_groups = sum_of(self.groups_ + i, groups, self.group_ * pixel);
      Run of_singles = sum_of(first_single + i, singles, pixel);
      for (int v = 0; v < kVectors; ++v, ++sums) {
        Sums sum = add_products(*sums, pair_up(of_groups[v], of_singles[v]), ones);
        for (std::size_t part = 0; part < sum.size(); ++part) {
          (*sums)[part] = sum[part];
          sum[part] = to_int(hn::MulAdd(to_float(sum[part]), inverse_area, half));
        }
        store(narrow(sum), means + i + v * kStep);
      }
    }
  }

  Window window_;
  const Tile& tile_;
  int reach_;  // of the window, in samples
  int group_;
  std::int16_t* changes_;  // the row that enters, less the one that leaves
  std::int16_t* groups_;   // their sums from each column on
  Sums* sums_;
};

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
