// SPDX-License-Identifier: LGPL-2.1-or-later
// Any rank of 8-bit samples, at a cost that does not grow with the window (Perreault and Hébert,
// 2007). Each column keeps a histogram of its samples' high four bits, and for each value of those
// one of their low four. A window's histograms are running sums of these.
#if defined(CUFILTERS_CPU_OPS_COLUMN_HISTOGRAMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CUFILTERS_CPU_OPS_COLUMN_HISTOGRAMS_INL_H
#undef CUFILTERS_CPU_OPS_COLUMN_HISTOGRAMS_INL_H
#else
#define CUFILTERS_CPU_OPS_COLUMN_HISTOGRAMS_INL_H
#endif

#include <array>
#include <cstddef>
#include <cstdint>

#include "cpu/filter_rows.h"
#include "cpu/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

class ColumnHistograms {
 public:
  static constexpr int kBins = 16;
  static constexpr int kColumnBytes = kBins * (1 + kBins);

  ColumnHistograms(const Rank& op, const Tile& tile)
      : op_(op),
        tile_(tile),
        width_(tile.width + 2 * op.window.radius_x),
        columns_(tile.scratch.take<Column>(tile.channels() * (1 + kBins) * width_)) {}

  void run() {
    RowReader<std::uint8_t> reader(tile_, op_.window.radius_x, op_.window.height());
    RowWriter<std::uint8_t> writer(tile_);
    const auto enter = [&](int y) {
      if (y > tile_.top + op_.window.radius_y) count_row<-1>(reader.rows()[0]);
      count_row<+1>(reader.read(y));
    };
    slide_down(tile_, op_.window.radius_y, enter, [&](int y) {
      writer.write(y, [&](std::uint8_t* results) {
        for (int channel = 0; channel < tile_.channels(); ++channel) {
          if (has_channel(tile_.pass.channels, channel)) select_row(channel, results);
        }
      });
    });
  }

 private:
  // Each bin also counts all bins before it, so that one comparison finds a rank.
  using Column = std::array<std::uint8_t, kBins>;

  /// The sum of the columns of the window that starts at column `start`.
  struct Total {
    alignas(2 * kBins) std::array<std::uint16_t, kBins> bins;
    int start;
  };

  using TotalTag = hn::CappedTag<std::uint16_t, kBins>;
  static constexpr int kTotalLanes = hn::MaxLanes(TotalTag());

  Column* coarse(int channel) const { return columns_ + channel * (1 + kBins) * width_; }

  template <int Sign>
  void count_row(const std::uint8_t* row) const {
    const int pixel = tile_.channels();
    const int width = width_;
    for (int channel = 0; channel < pixel; ++channel) {
      if (!has_channel(tile_.pass.channels, channel)) continue;
      const std::uint8_t* samples = row - op_.window.radius_x * pixel + channel;
      Column* columns = coarse(channel);
      for (int x = 0; x < width; ++x) {
        const unsigned value = samples[x * pixel];
        count<Sign>(value / kBins, columns[x]);
        count<Sign>(value % kBins, columns[(1 + value / kBins) * width + x]);
      }
    }
  }

  template <int Sign>
  static HWY_INLINE void count(unsigned bin, Column& column) {
    static constexpr std::uint8_t kStep[2 * kBins] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                                                      0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1,
                                                      1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    const hn::CappedTag<std::uint8_t, kBins> d;
    for (std::size_t i = 0; i < kBins; i += hn::Lanes(d)) {
      const auto counts = hn::LoadU(d, &column[i]);
      const auto ones = hn::LoadU(d, &kStep[kBins - bin + i]);
      store(Sign > 0 ? counts + ones : counts - ones, &column[i]);
    }
  }

  static HWY_INLINE hn::Vec<TotalTag> widened(const Column& column, int bin) {
    return hn::PromoteTo(TotalTag(), hn::LoadU(hn::Rebind<std::uint8_t, TotalTag>(), &column[bin]));
  }

  /// Slides a total to column `start`, or sums it anew where that is less work.
  static HWY_INLINE void move(Total& total, const Column* columns, int start, int span) {
    for (int bin = 0; bin < kBins; bin += kTotalLanes) {
      auto sum = hn::Zero(TotalTag());
      if (2 * (start - total.start) > span) {
        for (int x = start; x < start + span; ++x) sum += widened(columns[x], bin);
      } else {
        sum = hn::LoadU(TotalTag(), &total.bins[bin]);
        for (int x = total.start; x < start; ++x) {
          sum += widened(columns[x + span], bin) - widened(columns[x], bin);
        }
      }
      store(sum, &total.bins[bin]);
    }
    total.start = start;
  }

  static HWY_INLINE int bin_of(const Total& total, int index) {
    const TotalTag d;
    int beyond = 0;
    for (int bin = 0; bin < kBins; bin += kTotalLanes) {
      beyond += hn::CountTrue(d, hn::Gt(hn::LoadU(d, &total.bins[bin]), hn::Set(d, index)));
    }
    return kBins - beyond;
  }

  void select_row(int channel, std::uint8_t* results) const {
    const int span = op_.window.width();
    const int index = op_.index;
    const int pixel = tile_.channels();
    const int count = tile_.width;
    const int width = width_;
    const Column* columns = coarse(channel);
    Total high_bits{{}, -span};
    std::array<Total, kBins> low_bits;  // only the one that a window needs is brought up to date
    low_bits.fill(high_bits);
    for (int x = 0; x < count; ++x) {
      move(high_bits, columns, x, span);
      const int high = bin_of(high_bits, index);
      const int below = high == 0 ? 0 : high_bits.bins[high - 1];
      move(low_bits[high], columns + (1 + high) * width, x, span);
      results[x * pixel + channel] = high * kBins + bin_of(low_bits[high], index - below);
    }
  }

  Rank op_;
  const Tile& tile_;
  int width_;        // with the margins
  Column* columns_;  // for each channel a row of coarse histograms, then kBins rows of fine ones
};

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
