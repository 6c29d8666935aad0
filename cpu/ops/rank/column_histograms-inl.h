// SPDX-License-Identifier: LGPL-2.1-or-later
// Any rank of 8-bit samples, at a cost that does not grow with the window (Perreault and Hébert,
// 2007). Each column keeps a histogram of its samples' high four bits, and for each value of those
// one of their low four. A window's histograms are running sums of these.
#if defined(CUFILTERS_CPU_OPS_RANK_COLUMN_HISTOGRAMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CUFILTERS_CPU_OPS_RANK_COLUMN_HISTOGRAMS_INL_H
#undef CUFILTERS_CPU_OPS_RANK_COLUMN_HISTOGRAMS_INL_H
#else
#define CUFILTERS_CPU_OPS_RANK_COLUMN_HISTOGRAMS_INL_H
#endif

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/ops/rank.h"
#include "cpu/rows/filter_rows.h"
#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

class ColumnHistograms {
  static constexpr int kBins = 16;
  using Count = std::uint8_t;
  // Each bin also counts all bins before it, so that one comparison finds a rank.
  using Column = std::array<Count, kBins>;

 public:
  static constexpr int kColumnBytes = (1 + kBins) * sizeof(Column);

  /// For a row of `windows` windows, whose samples lie `pixel` apart.
  ColumnHistograms(const Rank& op, int windows, int pixel, Scratch& scratch)
      : op_(op),
        windows_(windows),
        pixel_(pixel),
        width_(windows + 2 * op.window.radius_x),
        // An odd number of cache lines spreads a column's histograms over the sets of the cache.
        pitch_((ceil_div(width_, 4) | 1) * 4),
        coarse_(scratch.take<Column>((1 + kBins) * pitch_)) {}

  void clear() { std::fill_n(coarse_, (1 + kBins) * pitch_, Column{}); }

  /// Rows start at the first window's left edge.
  void add_row(const std::uint8_t* entering) const {
    const ColumnHistograms self = *this;  // which no store can change
    for (std::ptrdiff_t x = 0; x < self.width_; ++x, entering += self.pixel_) {
      const std::size_t value = *entering;
      count<+1>(value / kBins, self.coarse_[x]);
      count<+1>(value % kBins, self.fine(value / kBins)[x]);
    }
  }

  void replace_row(const std::uint8_t* leaving, const std::uint8_t* entering) const {
    const ColumnHistograms self = *this;
    for (std::ptrdiff_t x = 0, i = 0; x < self.width_; ++x, i += self.pixel_) {
      const std::size_t old_value = leaving[i];
      const std::size_t value = entering[i];
      Column& coarse = self.coarse_[x];
      for (int bin = 0; bin < kBins; bin += hn::MaxLanes(CountTag())) {
        store(hn::LoadU(CountTag(), &coarse[bin]) + step(value / kBins, bin) -
                  step(old_value / kBins, bin),
              &coarse[bin]);
      }
      count<-1>(old_value % kBins, self.fine(old_value / kBins)[x]);
      count<+1>(value % kBins, self.fine(value / kBins)[x]);
    }
  }

  /// Calls found(x, value, count_ties) for each window. count_ties() tells how many samples of
  /// that same value come before the wanted one.
  template <typename Found>
  HWY_INLINE void select_row(Found found) const {
    const ColumnHistograms self = *this;
    const std::ptrdiff_t span = op_.window.width();
    const int index = op_.index;
    // Only the fine total that a window needs is brought up to date.
    std::array<Total, kBins> resting;
    std::array<std::ptrdiff_t, kBins> rests_at;
    rests_at.fill(-span);

    Total coarse = Total::of(self.coarse_, span);
    Total::Counts coarse_counts{};
    Total::Counts fine_counts{};
    std::ptrdiff_t x = 0;
    std::size_t high = coarse.bin_of(index);
    while (true) {
      const Column* columns = self.fine(high);
      Total fine;
      if (2 * (x - rests_at[high]) > span) {
        fine = Total::of(columns + x, span);
      } else {
        fine = resting[high];
        for (std::ptrdiff_t at = rests_at[high]; at < x; ++at) fine.slide(columns + at, span);
      }
      std::size_t next_high = high;
      while (next_high == high) {
        const int rest = index - coarse.below(high, coarse_counts);
        const std::size_t low = fine.bin_of(rest);
        found(x, high * kBins + low, [&] { return rest - fine.below(low, fine_counts); });
        if (x + 1 == self.windows_) return;
        coarse.slide(self.coarse_ + x, span);
        fine.slide(columns + x, span);
        ++x;
        next_high = coarse.bin_of(index);
      }
      resting[high] = fine;
      rests_at[high] = x;
      high = next_high;
    }
  }

 private:
  using CountTag = hn::CappedTag<Count, kBins>;

  /// The sum of the columns of a window.
  class Total {
   public:
    /// Bin b is at kBins + b, after zeros.
    struct alignas(2 * kBins) Counts : std::array<std::uint16_t, 2 * kBins> {};

    static HWY_INLINE Total of(const Column* first, std::ptrdiff_t span) {
      Total total;
      for (int part = 0; part < kParts; ++part) {
        auto sum = widened(first[0], part);
        for (std::ptrdiff_t x = 1; x < span; x += 2) {  // a span is odd
          sum += widened(first[x], part) + widened(first[x + 1], part);
        }
        total.parts_[part] = sum;
      }
      return total;
    }

    HWY_INLINE void slide(const Column* first, std::ptrdiff_t span) {
      for (int part = 0; part < kParts; ++part) {
        parts_[part] += widened(first[span], part) - widened(first[0], part);
      }
    }

    HWY_INLINE std::size_t bin_of(int index) const {
      std::size_t bin = 0;
      for (auto part : parts_) {
        const auto excess = hn::SaturatedSub(part, hn::Set(Tag(), index));
        bin += hn::CountTrue(Tag(), hn::Eq(excess, hn::Zero(Tag())));
      }
      return bin;
    }

    HWY_INLINE int below(std::size_t bin, Counts& counts) const {
      for (int part = 0; part < kParts; ++part) store(parts_[part], &counts[kBins + part * kPart]);
      return counts[kBins - 1 + bin];
    }

   private:
    using Tag = hn::CappedTag<std::uint16_t, kBins>;
    static constexpr int kPart = hn::MaxLanes(Tag());
    static constexpr int kParts = kBins / kPart;

    static HWY_INLINE hn::Vec<Tag> widened(const Column& column, int part) {
      return hn::PromoteTo(Tag(), hn::LoadU(hn::Rebind<Count, Tag>(), &column[part * kPart]));
    }

    std::array<hn::Vec<Tag>, kParts> parts_;
  };

  Column* fine(std::size_t high) const { return coarse_ + (1 + high) * pitch_; }

  /// What a sample in bin `of` adds to the bins from `first` on.
  static HWY_INLINE hn::Vec<CountTag> step(std::size_t of, int first) {
    alignas(kBlock) static constexpr auto kSteps = [] {
      std::array<Column, kBins> steps{};
      for (int bin = 0; bin < kBins; ++bin)
        std::fill(steps[bin].begin() + bin, steps[bin].end(), 1);
      return steps;
    }();
    return hn::LoadU(CountTag(), &kSteps[of][first]);
  }

  template <int Sign>
  static HWY_INLINE void count(std::size_t of, Column& column) {
    for (int bin = 0; bin < kBins; bin += hn::MaxLanes(CountTag())) {
      const auto counts = hn::LoadU(CountTag(), &column[bin]);
      store(Sign > 0 ? counts + step(of, bin) : counts - step(of, bin), &column[bin]);
    }
  }

  Rank op_;
  int windows_;
  int pixel_;
  int width_;  // in columns
  std::size_t pitch_;
  Column* coarse_;  // followed by kBins rows of fine ones
};

inline void select_by_column_histograms(const Rank& op, const Tile& tile) {
  const Window window = op.window;
  const int pixel = tile.channels();
  std::array<std::optional<ColumnHistograms>, kMaxChannels> histograms;
  for (int channel = 0; channel < pixel; ++channel) {
    if (has_channel(tile.pass.channels, channel)) {
      histograms[channel].emplace(op, tile.width, pixel, tile.scratch);
    }
  }

  RowReader<std::uint8_t> reader(tile, window.radius_x, window.height() + 1);
  RowWriter<std::uint8_t> writer(tile);
  const auto enter = [&](int y) {
    const std::uint8_t* entering = reader.read(y);
    for (int channel = 0; channel < pixel; ++channel) {
      if (!histograms[channel]) continue;
      const int first = channel - window.radius_x * pixel;
      if (y > tile.top + window.radius_y) {
        histograms[channel]->replace_row(reader.rows()[0] + first, entering + first);
      } else {
        histograms[channel]->add_row(entering + first);
      }
    }
  };
  slide_down(tile, window.radius_y, enter, [&](int y) {
    writer.write(y, [&](std::uint8_t* results) {
      for (int channel = 0; channel < pixel; ++channel) {
        if (!histograms[channel]) continue;
        std::uint8_t* first = results + channel;
        histograms[channel]->select_row(
            [pixel, first](auto x, auto value, auto) { first[x * pixel] = value; });
      }
    });
  });
}

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
