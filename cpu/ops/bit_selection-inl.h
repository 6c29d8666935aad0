// SPDX-License-Identifier: LGPL-2.1-or-later
// Any rank of a small window. The result is built from its top bit down, as the largest value that
// has at most `index` samples below it.
#if defined(CUFILTERS_CPU_OPS_BIT_SELECTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CUFILTERS_CPU_OPS_BIT_SELECTION_INL_H
#undef CUFILTERS_CPU_OPS_BIT_SELECTION_INL_H
#else
#define CUFILTERS_CPU_OPS_BIT_SELECTION_INL_H
#endif

#include <limits>
#include <type_traits>

#include "cpu/filter_rows.h"
#include "cpu/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

/// The window's area must fit a Sample, in which the samples below are counted.
template <typename Sample>
class BitSelection {
 public:
  BitSelection(const Rank& op, const Tile& tile)
      : op_(op), tile_(tile), window_(tile.scratch.take<Values>(op.window.area())) {}

  void run() {
    filter_rows<Sample>(tile_, op_.window,
                        [this](Rows<Sample> rows, Sample* results) { select_row(rows, results); });
  }

 private:
  // With the top bit flipped, values can use the signed comparison that every processor has.
  using Signed = std::make_signed_t<Sample>;
  using Values = Vector<Signed>;
  static constexpr Signed kTopBit = std::numeric_limits<Signed>::min();

  void select_row(Rows<Sample> rows, Sample* results) const {
    for (int i = 0; i < tile_.samples(); i += kLanes<Sample>) {
      gather(rows, i);
      store(hn::BitCast(Full<Sample>(), select() ^ splat(kTopBit)), results + i);
    }
  }

  HWY_INLINE void gather(Rows<Sample> rows, int i) const {
    const Window window = op_.window;
    const int pixel = tile_.channels();
    Values* next = window_;
    for (int row = 0; row < window.height(); ++row) {
      const Sample* centre = rows[row] + i;
      for (int dx = -window.radius_x; dx <= window.radius_x; ++dx) {
        *next++ = hn::BitCast(Full<Signed>(), load(centre + dx * pixel)) ^ splat(kTopBit);
      }
    }
  }

  HWY_INLINE Values select() const {
    const Full<Signed> d;
    const int area = op_.window.area();
    const Values most_below = splat<Signed>(op_.index) ^ splat(kTopBit);
    Values result = splat(kTopBit);
    for (int bit = tile_.pass.format.mid_value(); bit != 0; bit >>= 1) {
      const Values candidate = result ^ splat<Signed>(bit);
      Values below = splat(kTopBit);
      HWY_UNROLL(4)
      for (int i = 0; i < area; ++i) below -= hn::VecFromMask(d, hn::Lt(window_[i], candidate));
      result = hn::IfThenElse(hn::Gt(below, most_below), result, candidate);
    }
    return result;
  }

  Rank op_;
  const Tile& tile_;
  Values* window_;
};

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
