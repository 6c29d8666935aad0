// SPDX-License-Identifier: LGPL-2.1-or-later
// Any rank of deep samples in a large window. The samples that a block of results depends on are
// sorted once, and the sorted list is cut into at most 256 buckets. The number of a sample's bucket
// is a byte, so column histograms find the bucket that holds a window's result. What remains is to
// count through that bucket's samples, of which only those inside the window matter.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>

#include "core/ops/rank.h"
#include "cpu/ops/rank/column_histograms-inl.h"
#include "cpu/ops/rank/set_bits.h"
#include "cpu/rows/filter_rows.h"
#include "cpu/rows/planar_reader.h"
#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

/// Places along one side of a block, in a byte each. Those that every window holds share one.
class FoldedAxis {
 public:
  /// Two places for each window must fit a byte.
  static constexpr int kMostWindows = 128;

  explicit FoldedAxis(int span) : span_(std::min(span, kMostWindows)), skipped_(span - span_) {}

  /// Window i holds the places i to i + span() - 1.
  int span() const { return span_; }
  std::uint8_t place_of(int i) const { return i - std::clamp(i - (kMostWindows - 1), 0, skipped_); }

 private:
  int span_;
  int skipped_;
};

class SortedBlocks {
 public:
  /// The tile is no wider than this.
  static constexpr int kSide = FoldedAxis::kMostWindows;

  SortedBlocks(const Rank& op, const Tile& tile)
      : tile_(tile),
        window_(op.window),
        across_(window_.width()),
        down_(window_.height()),
        width_(tile.width + 2 * window_.radius_x),
        most_rows_(ceil_div(tile.bottom - tile.top, ceil_div(tile.bottom - tile.top, kSide))),
        capacity_(width_ * (most_rows_ + 2 * window_.radius_y) + kChunk),
        histograms_(op, tile.width, 1, tile.scratch),
        column_places_(tile.scratch.take<std::uint8_t>(width_)),
        starts_(tile.scratch.take_stale<std::uint32_t>(1 << tile.pass.format.depth)),
        buckets_(tile.scratch.take_stale<std::uint8_t>(capacity_)),
        entries_(tile.scratch.take_stale<Entry>(capacity_)),
        xs_(tile.scratch.take_stale<std::uint8_t>(capacity_)),
        ys_(tile.scratch.take_stale<std::uint8_t>(capacity_)),
        results_(tile.scratch.take_stale<Sample>(most_rows_ * tile.samples())) {
    for (int x = 0; x < width_; ++x) column_places_[x] = across_.place_of(x);
  }

  void run() {
    const int kept_rows = most_rows_ + 2 * window_.radius_y;
    PlanarReader<Sample> reader(tile_, tile_.pass.source, window_.radius_x, kept_rows);
    RowWriter<Sample> writer(tile_);
    int unread = tile_.top - window_.radius_y;
    for (int top = tile_.top; top < tile_.bottom; top += most_rows_) {
      const int height = std::min(most_rows_, tile_.bottom - top);
      while (unread < top + height + window_.radius_y) reader.read(unread++);
      for (int channel = 0; channel < tile_.channels(); ++channel) {
        if (!has_channel(tile_.pass.channels, channel)) continue;
        sort({reader.rows() + (most_rows_ - height), reader.start_of(channel) - window_.radius_x,
              height + 2 * window_.radius_y});
        select(height, results_ + channel);
      }
      for (int row = 0; row < height; ++row) {
        writer.write(top + row, [&](Sample* results) {
          std::copy_n(results_ + row * tile_.samples(), tile_.samples(), results);
        });
      }
    }
  }

 private:
  using Sample = std::uint16_t;
  /// A sample's value, above its two places.
  using Entry = std::uint32_t;
  /// The samples that are tested against a window at once, for a bit each.
  static constexpr int kChunk = 64;
  static constexpr int kBuckets = 256;

  /// One channel of a block's source, width_ wide.
  struct Source {
    Rows<Sample> rows;
    int start;
    int height;

    const Sample* row(int y) const { return rows[y] + start; }
  };

  /// Sets starts_ to each value's first position in the sorted list.
  void count_values(Source source) const {
    const int width = width_;
    std::uint32_t* starts = starts_;
    Sample lowest = source.row(0)[0];
    Sample highest = lowest;
    for (int y = 0; y < source.height; ++y) {
      const Sample* row = source.row(y);
      for (int x = 0; x < width; ++x) {
        lowest = std::min(lowest, row[x]);
        highest = std::max(highest, row[x]);
      }
    }
    std::fill(starts + lowest, starts + highest + 1, 0);
    for (int y = 0; y < source.height; ++y) {
      const Sample* row = source.row(y);
      HWY_UNROLL(4)
      for (int x = 0; x < width; ++x) ++starts[row[x]];
    }
    std::exclusive_scan(starts + lowest, starts + highest + 1, starts + lowest, 0U);
  }

  void sort(Source source) {
    count_values(source);
    const int width = width_;
    const int count = width * source.height;
    bucket_bits_ =
        std::bit_width(static_cast<unsigned>(std::max((count - 1) / kBuckets, kChunk - 1)));

    const int bucket_bits = bucket_bits_;
    const std::uint8_t* column_places = column_places_;
    std::uint32_t* starts = starts_;
    Entry* entries = entries_;
    for (int y = 0; y < source.height; ++y) {
      const Sample* row = source.row(y);
      std::uint8_t* buckets = buckets_ + y * width;
      const Entry row_place = down_.place_of(y) << 8;
      for (int x = 0; x < width; ++x) {
        const Entry value = row[x];
        const std::uint32_t position = starts[value]++;
        entries[position] = value << 16 | row_place | column_places[x];
        buckets[x] = position >> bucket_bits;
      }
    }

    std::uint8_t* xs = xs_;
    std::uint8_t* ys = ys_;
    for (int i = 0; i < count; ++i) {
      xs[i] = entries[i];
      ys[i] = entries[i] >> 8;
    }
  }

  void select(int height, Sample* results) {
    const int span = window_.height();
    const auto buckets_of = [this](int y) { return buckets_ + y * width_; };
    histograms_.clear();
    for (int y = 0; y < span; ++y) histograms_.add_row(buckets_of(y));
    for (int y = 0; y < height; ++y, results += tile_.samples()) {
      if (y > 0) histograms_.replace_row(buckets_of(y - 1), buckets_of(y - 1 + span));
      std::array<std::uint32_t, kSide> firsts;
      std::array<int, kSide> ties;
      histograms_.select_row([&, bits = bucket_bits_](auto x, auto bucket, auto count_ties) {
        firsts[x] = bucket << bits;
        ties[x] = count_ties();
      });
      search_buckets(y, firsts.data(), ties.data(), results);
    }
  }

  /// For each window of row y, finds the sample that follows `ties` others from `firsts` on.
  void search_buckets(int y, const std::uint32_t* firsts, const int* ties, Sample* results) const {
    const Full<std::uint8_t> d;
    const auto top = splat<std::uint8_t>(y);
    const auto last_x = splat<std::uint8_t>(across_.span() - 1);
    const auto last_y = splat<std::uint8_t>(down_.span() - 1);
    auto left = hn::Zero(d);
    const auto inside_window = [&](std::size_t first) HWY_ATTR {
      std::uint64_t bits = 0;
      for (int i = 0; i < kChunk; i += kLanes<std::uint8_t>) {
        const auto outside = hn::SaturatedSub(load(xs_ + first + i) - left, last_x) |
                             hn::SaturatedSub(load(ys_ + first + i) - top, last_y);
        bits |= mask_bits<std::uint8_t>(hn::Eq(outside, hn::Zero(d))) << i;
      }
      return bits;
    };

    const int pixel = tile_.channels();
    for (int x = 0, count = tile_.width; x < count; ++x, left += splat<std::uint8_t>(1)) {
      std::size_t first = firsts[x];
      int rest = ties[x];
      std::uint64_t inside = inside_window(first);
      while (std::popcount(inside) <= rest) {
        rest -= std::popcount(inside);
        first += kChunk;
        inside = inside_window(first);
      }
      results[x * pixel] = entries_[first + nth_set_bit(inside, rest)] >> 16;
    }
  }

  const Tile& tile_;
  Window window_;
  FoldedAxis across_;
  FoldedAxis down_;
  int width_;      // of a block's source
  int most_rows_;  // of a block's results
  int capacity_;
  int bucket_bits_ = 0;
  ColumnHistograms histograms_;
  std::uint8_t* column_places_;
  std::uint32_t* starts_;
  std::uint8_t* buckets_;  // of each source sample, row by row
  Entry* entries_;         // by rising value
  std::uint8_t* xs_;       // the entries' places once more, for vectors
  std::uint8_t* ys_;
  Sample* results_;
};

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
