// SPDX-License-Identifier: LGPL-2.1-or-later
// Any rank of a window of a few hundred samples, by votes of bits (Chen, 1989). From the top down,
// a bit of the result is set if enough samples have it. A sample that has differed from the result
// keeps its vote for all lower bits.
//
// That is only logic, so a byte holds the same bit of eight samples. They come from eight bands of
// the tile, which leaves a sample's neighbours in the bytes beside it.

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/ops/rank.h"
#include "cpu/rows/row_reader.h"
#include "cpu/rows/row_writer.h"
#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

using Bits = Vector<std::uint8_t>;
constexpr int kByteBits = 8;
using EightVectors = std::array<Bits, kByteBits>;

HWY_INLINE Bits choose_bits(Bits mask, Bits ones, Bits zeros) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  return {_mm512_ternarylogic_epi32(mask.raw, ones.raw, zeros.raw, 0xCA)};
#else
  return zeros ^ (mask & (zeros ^ ones));
#endif
}

/// The bits of `among` at which the other two agree.
HWY_INLINE Bits where_same(Bits first, Bits second, Bits among) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  return {_mm512_ternarylogic_epi32(among.raw, first.raw, second.raw, 0x90)};
#else
  return hn::AndNot(first ^ second, among);
#endif
}

/// A full adder, which returns the carry.
HWY_INLINE Bits add_bits(Bits& sum, Bits first, Bits second) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  sum = hn::Xor3(sum, first, second);
  // From the new sum, so that no operand need be copied.
  return {_mm512_ternarylogic_epi32(first.raw, second.raw, sum.raw, 0xD4)};
#else
  const Bits differ = first ^ second;
  const Bits carry = (first & second) | (differ & sum);
  sum ^= differ;
  return carry;
#endif
}

template <int Distance>
HWY_INLINE void swap_bits(EightVectors& vectors, std::uint8_t low_bits) {
  for (int i = 0; i < kByteBits; ++i) {
    if ((i & Distance) != 0) continue;
    const Bits low = vectors[i];
    const Bits high = vectors[i + Distance];
    vectors[i] = choose_bits(splat(low_bits), low, hn::ShiftLeft<Distance>(high));
    vectors[i + Distance] = choose_bits(splat(low_bits), hn::ShiftRight<Distance>(low), high);
  }
}

/// Between eight rows of bytes and their bit planes, either way.
HWY_INLINE void transpose_bits(EightVectors& vectors) {
  swap_bits<4>(vectors, 0x0F);
  swap_bits<2>(vectors, 0x33);
  swap_bits<1>(vectors, 0x55);
}

/// Whether at least `needed` of `count` votes are set. Each eight leave one carry, and the carries
/// are counted in the same way.
class Tally {
 public:
  static constexpr int kGroup = 8;

  Tally(int count, int needed, Scratch& scratch)
      : groups_(ceil_div(count, kGroup)),
        needed_(needed),
        carries_(scratch.take<Bits>(round_up(groups_, kGroup))) {}

  /// vote(i) is called once for each i, up to a whole group.
  template <typename Vote>
  HWY_INLINE Bits passes(const Vote& vote) const {
    add_groups(groups_, needed_, vote);
    for (int count = groups_, needed = needed_; count > 1; count = ceil_div(count, kGroup)) {
      needed = ceil_div(needed, kGroup);
      add_groups(ceil_div(count, kGroup), needed,
                 [&](int i) { return i < count ? carries_[i] : splat<std::uint8_t>(0); });
    }
    return carries_[0];
  }

 private:
  template <typename Vote>
  HWY_INLINE void add_groups(int groups, int needed, const Vote& vote) const {
    // With this head start, the last vote that is needed makes a carry.
    const auto start = [&](int bit) {
      return splat<std::uint8_t>((-needed & bit) != 0 ? 0xFF : 0);
    };
    Bits ones = start(1);
    Bits twos = start(2);
    Bits fours = start(4);
    const auto add_four = [&](int i) HWY_ATTR {
      const Bits first = add_bits(ones, vote(i), vote(i + 1));
      return add_bits(twos, first, add_bits(ones, vote(i + 2), vote(i + 3)));
    };
    Bits* carries = carries_;
    for (int group = 0; group < groups; ++group) {
      const Bits first = add_four(kGroup * group);
      carries[group] = add_bits(fours, first, add_four(kGroup * group + 4));
    }
  }

  int groups_;
  int needed_;
  Bits* carries_;
};

template <typename Sample>
class BitVotes {
 public:
  /// Only one vector's columns are in use at a time, so this just bounds the working memory.
  static constexpr int kColumnBytes = 64;

  BitVotes(const Rank& op, const Tile& tile)
      : tile_(tile),
        window_(op.window),
        reach_(window_.radius_x * tile.channels()),
        band_rows_(ceil_div(tile.bottom - tile.top, kByteBits)),
        // An odd number of blocks spreads a column over the sets of the cache.
        pitch_(((ceil_div(tile.samples() + 2 * reach_, kBlock) + 1) | 1) * kBlock),
        plane_bytes_((window_.height() + 1) * pitch_),
        planes_(tile.scratch.take<std::uint8_t>(kPlanes * plane_bytes_)),
        results_(tile.scratch.take_stale<Sample>(kByteBits * pitch_)),
        places_(tile.scratch.take_stale<int>(round_up(window_.area(), Tally::kGroup))),
        voters_(tile.scratch.take_stale<Voter>(round_up(window_.area(), Tally::kGroup))),
        tally_(window_.area(), window_.area() - op.index, tile.scratch) {
    // The order of a window's rows is free, so each keeps its place. Those that fill up the last
    // group lie in a row of zeros.
    for (int i = 0; i < round_up(window_.area(), Tally::kGroup); ++i) {
      places_[i] = std::min(i / window_.width(), window_.height()) * pitch_ +
                   i % window_.width() * tile.channels();
    }
  }

  void run() {
    RowReader<Sample> reader(tile_, window_.radius_x, kByteBits);
    RowWriter<Sample> writer(tile_);
    for (int step = 0; step < band_rows_ + 2 * window_.radius_y; ++step) {
      for (int band = 0; band < kByteBits; ++band)
        reader.read(tile_.top + band * band_rows_ + step - window_.radius_y);
      slice(reader.rows(), planes_ + step % window_.height() * pitch_);
      const int first = tile_.top + step - 2 * window_.radius_y;
      if (first < tile_.top) continue;
      for (int i = 0; i < tile_.samples(); i += kLanes<std::uint8_t>) select(i);
      for (int y = first, band = 0; y < tile_.bottom; y += band_rows_, ++band) {
        writer.write(
            y, [&](Sample* row) { std::copy_n(results_ + band * pitch_, tile_.samples(), row); });
      }
    }
  }

 private:
  static constexpr int kBytes = sizeof(Sample);
  static constexpr int kPlanes = kByteBits * kBytes;

  struct Voter {
    Bits vote;
    Bits undecided;
  };

  static HWY_INLINE void load_samples(const Sample* samples, Bits& low,
                                      [[maybe_unused]] Bits& high) {
    if constexpr (kBytes == 1) {
      low = load(samples);
    } else {
      hn::LoadInterleaved2(Full<std::uint8_t>(), reinterpret_cast<const std::uint8_t*>(samples),
                           low, high);
    }
  }

  void slice(Rows<Sample> rows, std::uint8_t* planes) const {
    for (int i = 0; i < tile_.samples() + 2 * reach_; i += kLanes<std::uint8_t>) {
      std::array<EightVectors, kBytes> bytes;
      for (int band = 0; band < kByteBits; ++band)
        load_samples(rows[band] + i - reach_, bytes.front()[band], bytes.back()[band]);
      for (EightVectors& bits : bytes) transpose_bits(bits);
      for (int bit = 0; bit < kPlanes; ++bit)
        store(bytes[bit / kByteBits][bit % kByteBits], planes + bit * plane_bytes_ + i);
    }
  }

  /// The result's bit in `plane`, after the `winner` of the plane above. The voters are
  /// stored only between the second plane and the last.
  template <bool Second, bool Last>
  HWY_INLINE Bits next_bit(const std::uint8_t* plane, Bits winner) const {
    return tally_.passes(
        [=, above = plane + plane_bytes_, places = places_, voters = voters_](int i) HWY_ATTR {
          const Bits earlier = in_register(Second ? load(above + places[i]) : voters[i].vote);
          const Bits undecided =
              where_same(earlier, winner, Second ? splat<std::uint8_t>(0xFF) : voters[i].undecided);
          const Bits vote = choose_bits(undecided, load(plane + places[i]), earlier);
          if (!Last) voters[i] = {vote, undecided};
          return vote;
        });
  }

  void select(int first) const {
    std::array<EightVectors, kBytes> result;
    for (Bits& bits : result.back()) bits = splat<std::uint8_t>(0);
    const auto plane = [&](int bit) { return planes_ + bit * plane_bytes_ + first; };
    const auto at = [&](int bit) -> Bits& { return result[bit / kByteBits][bit % kByteBits]; };
    const int top = tile_.pass.format.depth - 1;
    at(top) = tally_.passes([bits = plane(top), places = places_](int i)
                                HWY_ATTR { return load(bits + places[i]); });
    at(top - 1) = next_bit<true, false>(plane(top - 1), at(top));
    for (int bit = top - 2; bit > 0; --bit)
      at(bit) = next_bit<false, false>(plane(bit), at(bit + 1));
    at(0) = next_bit<false, true>(plane(0), at(1));
    for (EightVectors& bits : result) transpose_bits(bits);
    for (int band = 0; band < kByteBits; ++band)
      store_samples(result.front()[band], result.back()[band], results_ + band * pitch_ + first);
  }

  static HWY_INLINE void store_samples(Bits low, [[maybe_unused]] Bits high, Sample* samples) {
    if constexpr (kBytes == 1) {
      store(low, samples);
    } else {
      hn::StoreInterleaved2(low, high, Full<std::uint8_t>(),
                            reinterpret_cast<std::uint8_t*>(samples));
    }
  }

  const Tile& tile_;
  Window window_;
  int reach_;  // of the window, in samples
  int band_rows_;
  int pitch_;
  int plane_bytes_;
  std::uint8_t* planes_;  // each has the window's rows, which start at its left edge
  Sample* results_;       // a row of each band
  int* places_;           // of a window's samples in a plane
  Voter* voters_;
  Tally tally_;
};

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
