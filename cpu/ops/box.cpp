// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "core/ops/box.h"
#include "cpu/rows/prefetch.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/box.cpp"
#include <hwy/foreach_target.h>

#include "cpu/ops/box/running_sum-inl.h"
#include "cpu/ops/box/short_box-inl.h"
#include "cpu/rows/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

template <typename SampleType>
struct Box3x3 {
  using Sample = SampleType;
  using Sum = hwy::MakeSigned<hwy::MakeWide<Sample>>;
  using Digest = std::array<Vector<Sum>, 1>;
  static constexpr int kRadius = 1;
  static constexpr int kStep = kLanes<Sum>;

  static HWY_INLINE Digest digest(const Sample* at, int pixel) {
    return {load_as<Sum>(at - pixel) + load_as<Sum>(at) + load_as<Sum>(at + pixel)};
  }

  static HWY_INLINE Vector<Sum> combine(const std::array<Digest, 2>& others, Digest newest) {
    const auto sum = others[0][0] + others[1][0] + newest[0];
    if constexpr (sizeof(Sample) == 1) {
      return hn::MulHigh(sum + splat<Sum>(4), splat<Sum>(Box::kNinth));
    } else {
      // A ninth is at least 1/18 from a tie, and this is off by less than 1/100.
      return to_int(hn::MulAdd(to_float(sum), splat(1.0F / 9), splat(0.5F)));
    }
  }
};

using Sums = RunningSum::Values;

HWY_INLINE Vector<std::int32_t> as_signed(Sums sums) {
  return hn::BitCast(Full<std::int32_t>(), sums);
}

/// How a window's sum becomes its mean.
enum class Division {
  direct,     // the product with a float is too close to the mean to round otherwise
  corrected,  // the product is an estimate, and the remainder decides
  wide,       // the same, but the sum overflows, so the estimate comes from a coarser one
};

constexpr int kSumBits = 31;

int bits_of_sum(Window window, const Pass& pass) {
  const PlaneFormat& format = pass.format;
  const std::uint64_t largest_area =
      pass.counted_span(format.width / 2, window.radius_x, format.width) *
      pass.counted_span(format.height / 2, window.radius_y, format.height);
  return std::bit_width(largest_area * format.max_value());
}

Division division_for(Window window, const Pass& pass) {
  // The mean of an odd area is at least 1 / (2 area) from a tie. The product is off by at most
  // max_value / 2^23.
  constexpr int kDirectBits = 22;
  const int bits = bits_of_sum(window, pass);
  if (bits <= kDirectBits && pass.border != Border::inside) return Division::direct;
  return bits <= kSumBits ? Division::corrected : Division::wide;
}

/// Running sums down the columns, then along the row.
template <typename Sample>
class RunningBox {
 public:
  RunningBox(Window window, const Tile& tile)
      : window_(window),
        tile_(tile),
        division_(division_for(window, tile.pass)),
        coarse_shift_(std::max(bits_of_sum(window, tile.pass) - kSumBits, 0)),
        reach_(window.radius_x * tile.channels()),
        // The margin stays 0, so that a window can slide in from the left.
        columns_(take_row<std::uint32_t>(tile.scratch, tile.samples() + 2 * reach_,
                                         2 * reach_ + 2 * kBlock)),
        areas_(take_row<std::int32_t>(tile.scratch, tile.samples())),
        inverse_areas_(take_row<float>(tile.scratch, tile.samples())),
        new_row_(tile.channels()) {}

  void run() {
    RowWriter<Sample> writer(tile_, Prefetching::by_lookahead);
    const auto slide = [&](const auto*... rows) { slide_columns(rows...); };
    slide_sums_down<Sample>(tile_, window_, slide, [&](int y) {
      set_height(tile_.pass.counted_span(y, window_.radius_y, tile_.pass.format.height));
      const Lookahead lookahead(tile_, y, window_.radius_y);
      writer.write(y, [&](Sample* means) {
        if (division_ == Division::direct) return average_row<Division::direct>(lookahead, means);
        if constexpr (sizeof(Sample) > 1) {
          if (division_ == Division::wide) return average_row<Division::wide>(lookahead, means);
        }
        average_row<Division::corrected>(lookahead, means);
      });
    });
  }

 private:
  static constexpr int kStep = kLanes<std::uint32_t>;

  void slide_columns(const Sample* leaving, const Sample* entering) {
    const int count = tile_.samples() + 2 * reach_;
    std::uint32_t* columns = columns_;
    HWY_UNROLL(2)
    for (int i = 0; i < count; i += kStep) {
      const Sums change =
          load_as<std::uint32_t>(entering + i) - load_as<std::uint32_t>(leaving + i);
      store(load(columns + i) + change, columns + i);
    }
  }

  void set_height(int height) {
    if (std::exchange(height_, height) == height) return;
    const Pass& pass = tile_.pass;
    for (int x = 0, i = 0; x < tile_.width; ++x) {
      const int area =
          height * pass.counted_span(tile_.left + x, window_.radius_x, pass.format.width);
      const float inverse = 1.0F / static_cast<float>(area);
      for (int channel = 0; channel < tile_.channels(); ++channel, ++i) {
        areas_[i] = area;
        inverse_areas_[i] = inverse;
      }
    }
  }

  template <Division Kind>
  void average_row(Lookahead lookahead, Sample* means) const {
    const std::uint32_t* entering = columns_ + 2 * reach_;
    const std::uint32_t* leaving = columns_ - tile_.channels();
    const std::int32_t* areas = areas_;
    const float* inverse_areas = inverse_areas_;
    const auto inverse_area = splat(inverse_areas[0]);
    const int shift = coarse_shift_;
    const auto coarse_unit = splat(static_cast<float>(1 << shift));
    const int count = tile_.samples();
    RunningSum along_row = new_row_;
    RunningSum coarsely = new_row_;

    for (int i = -round_up(2 * reach_, kStep); i < count; i += kStep) {
      const Sums in = load(entering + i);
      const Sums out = load(leaving + i);
      const Sums sum = along_row.add(in - out);
      auto estimate = to_float(as_signed(sum));
      if constexpr (Kind == Division::wide) {
        // What the shifts drop lowers a mean by less than 1/3.
        const Sums change = hn::ShiftRightSame(in, shift) - hn::ShiftRightSame(out, shift);
        estimate = to_float(as_signed(coarsely.add(change))) * coarse_unit;
      }
      if (i < 0) continue;
      lookahead.fetch<Sample, kStep>(i);
      if constexpr (Kind == Division::direct) {
        // From 2^23 on floats are whole numbers, and their low bits count them.
        store_low_bits(hn::MulAdd(estimate, inverse_area, splat(0x1p23F)), means + i);
      } else {
        store_low_bits(rounded(sum, estimate * load(inverse_areas + i), load(areas + i)),
                       means + i);
      }
    }
  }

  /// The rounded mean is the whole part of its estimate, or one more. The remainder is small, so
  /// the low 32 bits of the sum give it.
  static HWY_INLINE Vector<std::int32_t> rounded(Sums sum, Vector<float> estimate,
                                                 Vector<std::int32_t> area) {
    const Full<std::uint32_t> d;
    const auto whole = to_int(estimate);
    const Sums remainder = sum - hn::BitCast(d, whole) * hn::BitCast(d, area);
    // The sign's spread is -1 where the remainder is less than half the area.
    return whole + splat(1) + hn::ShiftRight<31>(as_signed(remainder + remainder) - area);
  }

  template <typename V>
  static HWY_INLINE void store_low_bits(V values, Sample* to) {
    const hn::Rebind<Sample, Full<std::uint32_t>> d;
    hn::StoreU(hn::TruncateTo(d, hn::BitCast(Full<std::uint32_t>(), values)), d, to);
  }

  Window window_;
  const Tile& tile_;
  Division division_;
  int coarse_shift_;
  int reach_;  // of the window, in samples
  std::uint32_t* columns_;
  int height_ = 0;  // of the areas
  std::int32_t* areas_;
  float* inverse_areas_;
  RunningSum new_row_;
};

void apply_box(const Box& op, const Pass& pass, Driver& driver) {
  if (op.window.is_3x3() && pass.border != Border::inside) {
    return with_sample_type(pass.format, [&]<typename Sample>(Sample) {
      Stencil<Box3x3<Sample>>::apply(pass, driver);
    });
  }
  if (ShortBox::takes(op.window, pass)) {
    return driver.for_each_tile(pass, {op.window, ShortBox::kColumnBytes},
                                [&](const Tile& tile) { ShortBox(op.window, tile).run(); });
  }
  for_each_typed_tile(driver, pass, {op.window, 4 + 3 * pass.format.sample_bytes()},
                      [&]<typename Sample>(Sample, const Tile& tile) {
                        RunningBox<Sample>(op.window, tile).run();
                      });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(Box, apply_box)
#endif
