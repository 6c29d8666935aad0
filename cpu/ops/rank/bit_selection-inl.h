// SPDX-License-Identifier: LGPL-2.1-or-later
// Any rank of a small window. The result is built from its top bit down, as the largest value that
// has at most `index` samples below it. Deeper samples are selected a byte at a time, since a
// vector holds twice as many bytes.

#include <array>
#include <cstdint>
#include <limits>

#include "core/ops/rank.h"
#include "cpu/rows/filter_rows.h"
#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

/// A window of bytes for each lane.
class ByteWindows {
 public:
  /// With the top bit flipped, bytes can use the signed comparison that every processor has.
  using Flipped = Vector<std::int8_t>;
  static constexpr std::int8_t kTopBit = std::numeric_limits<std::int8_t>::min();
  /// The samples below a value are counted in a byte.
  static constexpr int kLargestArea = std::numeric_limits<std::uint8_t>::max();

  ByteWindows(const Rank& op, const Tile& tile)
      : op_(op),
        pixel_(tile.channels()),
        size_(round_up(op.window.area(), kCounters)),
        samples_(tile.scratch.take<Flipped>(size_)) {
    for (int i = op.window.area(); i < size_; ++i) samples_[i] = splat<std::int8_t>(~kTopBit);
  }

  static HWY_INLINE Flipped flip(Vector<std::uint8_t> bytes) {
    return hn::BitCast(Full<std::int8_t>(), bytes) ^ splat(kTopBit);
  }

  /// sample_at(row, offset) gives a vector of the windows' samples.
  template <typename SampleAt>
  HWY_INLINE void fill(const SampleAt& sample_at) const {
    const int height = op_.window.height();
    const int pixel = pixel_;
    const int reach = op_.window.radius_x * pixel;
    Flipped* next = samples_;
    for (int row = 0; row < height; ++row) {
      for (int offset = -reach; offset <= reach; offset += pixel) *next++ = sample_at(row, offset);
    }
  }

  /// The rank of samples that have only `bits` bits.
  HWY_INLINE Vector<std::uint8_t> select(int bits) const {
    const Flipped most_below = flip(splat<std::uint8_t>(op_.index));
    Flipped result = splat(kTopBit);
    for (int bit = 1 << (bits - 1); bit != 0; bit >>= 1) {
      const Flipped candidate = result ^ splat<std::int8_t>(bit);
      result = hn::IfThenElse(hn::Gt(count_below(candidate), most_below), result, candidate);
    }
    return hn::BitCast(Full<std::uint8_t>(), result ^ splat(kTopBit));
  }

 private:
  static constexpr int kCounters = 4;  // hide the latency of a masked addition

  static HWY_INLINE Flipped count_if(hn::Mask<Full<std::int8_t>> counted, Flipped count) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    // For the intrinsic, GCC 12 adds two register moves, which double the loop's time.
    asm("vpaddb %2, %0, %0%{%1%}"
        : "+v"(count.raw)
        : "Yk"(counted.raw), "v"(splat<std::int8_t>(1).raw));
    return count;
#else
    return count - hn::VecFromMask(Full<std::int8_t>(), counted);
#endif
  }

  HWY_INLINE Flipped count_below(Flipped value) const {
    std::array<Flipped, kCounters> counts;
    for (Flipped& count : counts) count = splat<std::int8_t>(0);
    for (int i = 0; i < size_; i += kCounters) {
      for (int k = 0; k < kCounters; ++k) {
        counts[k] = count_if(hn::Lt(samples_[i + k], value), counts[k]);
      }
    }
    Flipped total = splat(kTopBit);
    for (Flipped count : counts) total += count;
    return total;
  }

  Rank op_;
  int pixel_;
  int size_;  // filled up with the highest value, which is below none
  Flipped* samples_;
};

inline void select_bytes_by_bits(const Rank& op, const Tile& tile) {
  const ByteWindows windows(op, tile);
  filter_rows<std::uint8_t>(tile, op.window, [&](Rows<std::uint8_t> rows, std::uint8_t* results) {
    for (int i = 0; i < tile.samples(); i += kLanes<std::uint8_t>) {
      windows.fill([=](int row, int dx) { return ByteWindows::flip(load(rows[row] + i + dx)); });
      store(windows.select(8), results + i);
    }
  });
}

/// Selects the high byte first. Samples with another high byte then count as the lowest or the
/// highest low byte, which keeps their order against the result.
class WordSelection {
 public:
  WordSelection(const Rank& op, const Tile& tile)
      : tile_(tile),
        window_(op.window),
        reach_(op.window.radius_x * tile.channels()),
        windows_(op, tile),
        highs_(tile.scratch, window_.height(), tile.samples(), reach_),
        lows_(tile.scratch, window_.height(), tile.samples(), reach_) {}

  void run() {
    RowReader<std::uint16_t> reader(tile_, window_.radius_x, 1);
    RowWriter<std::uint16_t> writer(tile_);
    slide_down(
        tile_, window_.radius_y, [&](int y) { split_row(reader.read(y)); },
        [&](int y) { writer.write(y, [&](std::uint16_t* results) { select_row(results); }); });
  }

 private:
  using Flipped = ByteWindows::Flipped;

  void split_row(const std::uint16_t* row) {
    std::int8_t* highs = highs_.push();
    std::int8_t* lows = lows_.push();
    const auto top_bit = splat<std::int16_t>(ByteWindows::kTopBit);
    for (int i = -reach_, end = tile_.samples() + reach_; i < end; i += kLanes<std::uint16_t>) {
      const auto words = load(row + i);
      const Full<std::int16_t> d;
      store(hn::BitCast(d, hn::ShiftRight<8>(words)) + top_bit, highs + i);
      store(hn::BitCast(d, words & splat<std::uint16_t>(0xFF)) + top_bit, lows + i);
    }
  }

  void select_row(std::uint16_t* results) const {
    const Rows<std::int8_t> highs = highs_.rows();
    const Rows<std::int8_t> lows = lows_.rows();
    for (int i = 0; i < tile_.samples(); i += kLanes<std::int8_t>) {
      windows_.fill([=](int row, int dx) { return load(highs[row] + i + dx); });
      const auto high = windows_.select(tile_.pass.format.depth - 8);
      windows_.fill([=, wanted = ByteWindows::flip(high)](int row, int dx) {
        const Flipped own = load(highs[row] + i + dx);
        const Flipped extreme = hn::IfThenElse(hn::Lt(own, wanted), splat(ByteWindows::kTopBit),
                                               splat<std::int8_t>(~ByteWindows::kTopBit));
        return hn::IfThenElse(hn::Eq(own, wanted), load(lows[row] + i + dx), extreme);
      });
      join(high, windows_.select(8), results + i);
    }
  }

  static HWY_INLINE void join(Vector<std::uint8_t> high, Vector<std::uint8_t> low,
                              std::uint16_t* words) {
    std::uint8_t bytes[2][kLanes<std::uint8_t>];
    store(high, bytes[0]);
    store(low, bytes[1]);
    for (int i = 0; i < kLanes<std::uint8_t>; i += kLanes<std::uint16_t>) {
      const auto shifted = hn::ShiftLeft<8>(load_as<std::uint16_t>(bytes[0] + i));
      store(shifted | load_as<std::uint16_t>(bytes[1] + i), words + i);
    }
  }

  const Tile& tile_;
  Window window_;
  int reach_;  // of the window, in samples
  ByteWindows windows_;
  RowRing<std::int8_t> highs_;
  RowRing<std::int8_t> lows_;
};

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
