// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "cpu/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/ops/box.cpp"
#include <hwy/foreach_target.h>

#include "cpu/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

template <typename SampleType>
struct Box3x3 {
  using Sample = SampleType;
  using Sum = hwy::MakeSigned<hwy::MakeWide<Sample>>;
  using Digest = Vector<Sum>;
  static constexpr int kRadius = 1;
  static constexpr int kStep = kLanes<Sum>;

  static HWY_INLINE Digest digest(const Sample* at, int pixel) {
    return load_as<Sum>(at - pixel) + load_as<Sum>(at) + load_as<Sum>(at + pixel);
  }

  static HWY_INLINE Digest combine(const std::array<Digest, 2>& others, Digest newest) {
    const Digest sum = others[0] + others[1] + newest;
    if constexpr (sizeof(Sample) == 1) {
      return hn::MulHigh(sum + splat<Sum>(4), splat<Sum>(Box::kNinth));
    } else {
      // A ninth is at least 1/18 from a tie, and this is off by less than 1/100.
      return to_int(hn::MulAdd(to_float(sum), splat(1.0F / 9), splat(0.5F)));
    }
  }
};

/// Running sums down the columns, then along the row. `Total` holds a window's sum exactly.
template <typename Sample, typename Total>
class RunningBox {
 public:
  RunningBox(Window window, const Tile& tile)
      : window_(window),
        tile_(tile),
        reach_(window.radius_x * tile.channels()),
        columns_(take_row<std::int32_t>(tile.scratch, tile.samples() + 2 * reach_)),
        totals_(take_row<Total>(tile.scratch, tile.samples())),
        inverse_widths_(take_row<double>(tile.scratch, tile.samples())) {
    for (int x = 0; x < tile.width; ++x) {
      const int span =
          tile.pass.counted_span(tile.left + x, window.radius_x, tile.pass.format.width);
      std::fill_n(inverse_widths_ + x * tile.channels(), tile.channels(), 1.0 / span);
    }
  }

  void run() {
    // A row is read a second time as it leaves, since a window may be thousands of rows high.
    RowReader<Sample> reader(tile_, window_.radius_x, 2);
    RowWriter<Sample> writer(tile_);
    const Sample* zeros = take_row<Sample>(tile_.scratch, tile_.samples(), reach_);
    const auto enter = [&](int y) {
      const bool full = y > tile_.top + window_.radius_y;
      const Sample* leaving = full ? reader.read(y - window_.height()) : zeros;
      slide_columns(leaving - reach_, reader.read(y) - reach_);
    };
    slide_down(tile_, window_.radius_y, enter, [&](int y) {
      for (int channel = 0; channel < tile_.channels(); ++channel) sum_along_row(channel);
      const int span = tile_.pass.counted_span(y, window_.radius_y, tile_.pass.format.height);
      writer.write(y, [&](Sample* means) { divide(1.0 / span, means); });
    });
  }

 private:
  void slide_columns(const Sample* leaving, const Sample* entering) {
    const int count = tile_.samples() + 2 * reach_;
    std::int32_t* columns = columns_;
    for (int i = 0; i < count; i += kLanes<std::int32_t>) {
      const auto change = load_as<std::int32_t>(entering + i) - load_as<std::int32_t>(leaving + i);
      store(load(columns + i) + change, columns + i);
    }
  }

  void sum_along_row(int channel) {
    const std::ptrdiff_t pixel = tile_.channels();
    const int count = tile_.samples();
    const std::int32_t* leftmost = columns_;
    const std::int32_t* rightmost = columns_ + 2 * reach_;
    Total total = 0;
    for (int i = channel; i < 2 * reach_; i += pixel) total += leftmost[i];
    HWY_UNROLL(4)
    for (std::ptrdiff_t i = channel; i < count; i += pixel) {
      total += rightmost[i];
      totals_[i] = total;
      total -= leftmost[i];
    }
  }

  void divide(double inverse_height, Sample* means) const {
    // A mean is on a tie or more than 1e-7 from one, and the product is off by less than 1e-10.
    constexpr double kRounding = 0.5 + 1e-9;
    const int count = tile_.samples();
    const Total* totals = totals_;
    const double* inverse_widths = inverse_widths_;
    for (int i = 0; i < count; i += kLanes<double>) {
      const auto inverse_area = load(inverse_widths + i) * splat(inverse_height);
      const auto mean = hn::MulAdd(load_as<double>(totals + i), inverse_area, splat(kRounding));
      store(hn::DemoteTo(hn::Rebind<std::int32_t, Full<double>>(), mean), means + i);
    }
  }

  Window window_;
  const Tile& tile_;
  int reach_;  // of the window, in samples
  std::int32_t* columns_;
  Total* totals_;
  double* inverse_widths_;
};

void apply_box(const Box& op, const Pass& pass, Driver& driver) {
  const bool fits_32_bits = std::int64_t{op.window.area()} * pass.format.max_value() <=
                            std::numeric_limits<std::int32_t>::max();
  with_sample_type(pass.format, [&]<typename Sample>(Sample) {
    if (op.window.is_3x3() && pass.border != Border::inside) {
      return Stencil<Box3x3<Sample>>::apply(pass, driver);
    }
    driver.for_each_tile(pass, {op.window, 16 + 4 * sizeof(Sample)}, [&](const Tile& tile) {
      if (fits_32_bits) return RunningBox<Sample, std::int32_t>(op.window, tile).run();
      RunningBox<Sample, double>(op.window, tile).run();
    });
  });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cufilters::cpu {

HWY_EXPORT(apply_box);

void apply(const Box& op, const Pass& pass, Workspace& workspace) {
  HWY_DYNAMIC_DISPATCH(apply_box)(op, pass, workspace.driver);
}

}  // namespace cufilters::cpu
#endif
