// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/canny.h"

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "cpu/ops/canny/hysteresis.h"
#include "cpu/rows/filter_rows.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/canny.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/gradient-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

using Bits = Hysteresis::Bits;

template <typename Sample>
class Thinning {
 public:
  Thinning(const ThinEdges& op, const Tile& tile)
      : op_(op),
        tile_(tile),
        reader_(tile, 2, 3),
        strengths_(tile.scratch, 3, tile.width, kMargin),
        across_(tile.scratch, 2, tile.width, kMargin),
        down_(tile.scratch, 2, tile.width, kMargin) {}

  void run() {
    const auto enter = [&](int y) {
      reader_.read(y);
      if (y >= tile_.top) measure(y - 1);
    };
    slide_down(tile_, 2, enter, [&](int y) { thin(y); });
  }

 private:
  using Gradient = hwy::MakeSigned<hwy::MakeWide<Sample>>;
  /// Holds every strength and product exactly.
  using Real = std::conditional_t<sizeof(Sample) == 1, float, double>;
  using Reals = Vector<Real>;
  static constexpr int kMargin = kBlock;

  static HWY_INLINE Reals reals_at(const Gradient* gradients) {
    if constexpr (sizeof(Sample) == 1) {
      return to_float(load_as<std::int32_t>(gradients));
    } else {
      return load_as<double>(gradients);
    }
  }

  void measure(int y) {
    const int width = tile_.width;
    const GradientRows<Sample> rows(reader_.rows());
    Gradient* across = across_.push();
    Gradient* down = down_.push();
    for (int x = -1; x <= width; x += kLanes<Gradient>) {
      const auto [gx, gy] = rows.template at<Gradient>(x);
      store(gx, across + x);
      store(gy, down + x);
    }
    Real* strengths = strengths_.push();
    const bool squares = op_.squares;
    for (int x = -1; x <= width; x += kLanes<Real>) {
      const Reals gx = reals_at(across + x);
      const Reals gy = reals_at(down + x);
      store(squares ? hn::MulAdd(gx, gx, gy * gy) : hn::Abs(gx) + hn::Abs(gy), strengths + x);
    }

    const PlaneFormat& format = tile_.pass.format;
    if (tile_.left == 0) strengths[-1] = 0;
    if (tile_.left + width == format.width) std::fill_n(strengths + width, kBlock, 0);
    if (y < 0 || y >= format.height) std::fill_n(strengths - 1, width + 2, 0);
  }

  /// What a strength must exceed to be a maximum. To reach a whole number is to exceed one less.
  static HWY_INLINE Reals rival(Reals gx, Reals gy, const Real* above, const Real* middle,
                                const Real* below) {
    const Reals one = splat<Real>(1);
    const Reals run = hn::Abs(gx);
    const Reals rise = hn::Abs(gy);
    const Reals bound = run * splat(Real{ThinEdges::kTangent} / ThinEdges::kUnit);
    const Reals diagonal =
        hn::IfThenElse(gx * gy > splat<Real>(0), hn::Max(load(above - 1), load(below + 1)),
                       hn::Max(load(above + 1), load(below - 1)));
    return hn::IfThenElse(rise < bound, hn::Max(load(middle - 1), load(middle + 1) - one),
                          hn::IfThenElse(rise - run - run > bound,
                                         hn::Max(load(above), load(below) - one), diagonal));
  }

  void thin(int y) const {
    tile_.cancellation.throw_if_requested();
    const Real* above = strengths_.rows()[0];
    const Real* middle = strengths_.rows()[1];
    const Real* below = strengths_.rows()[2];
    const Gradient* across = across_.rows()[0];
    const Gradient* down = down_.rows()[0];
    const Reals low = splat(static_cast<Real>(op_.low));
    const Reals high = splat(static_cast<Real>(op_.high));
    for (int left = 0; left < tile_.width; left += kBlock) {
      Bits weak = 0;
      Bits strong = 0;
      Reals highest = low;
      for (int x = left; x < left + kBlock; x += kLanes<Real>)
        highest = hn::Max(highest, load(middle + x));
      if (!hn::AllFalse(Full<Real>(), highest > low)) {
        for (int x = left; x < left + kBlock; x += kLanes<Real>) {
          const Reals own = load(middle + x);
          const Reals other =
              rival(reals_at(across + x), reals_at(down + x), above + x, middle + x, below + x);
          weak |= mask_bits<Real>(own > hn::Max(other, low)) << (x - left);
          strong |= mask_bits<Real>(own > high) << (x - left);
        }
      }
      const int word = (tile_.left + left) / kBlock;
      tile_.pass.outputs[0].template values<Bits>(y)[word] = weak;
      tile_.pass.outputs[1].template values<Bits>(y)[word] = weak & strong;
    }
  }

  const ThinEdges& op_;
  const Tile& tile_;
  RowReader<Sample> reader_;
  RowRing<Real> strengths_;
  RowRing<Gradient> across_;
  RowRing<Gradient> down_;
};

void thin_edges(const ThinEdges& op, const Pass& pass, Driver& driver) {
  static_assert(kBlock == 8 * sizeof(Bits));
  for_each_typed_tile(
      driver, pass, {{2, 2}, 14 * pass.format.sample_bytes()},
      [&]<typename Sample>(Sample, const Tile& tile) { Thinning<Sample>(op, tile).run(); });
}

template <typename Sample>
void draw_row(const FollowEdges op, const Bits* edges, int width, Sample* results) {
  for (int x = 0; x < width; x += kLanes<Sample>) {
    const Bits bits = edges[x / kBlock] >> x % kBlock;
    const auto is_edge =
        hn::LoadMaskBits(Full<Sample>(), reinterpret_cast<const std::uint8_t*>(&bits));
    store(hn::IfThenElse(is_edge, splat<Sample>(op.white), splat<Sample>(op.black)), results + x);
  }
}

void follow_edges(const FollowEdges& op, const Pass& pass, Driver& driver) {
  const Hysteresis edges(pass.inputs[0], pass.inputs[1], driver.pass_scratch());
  Pass whole = pass;  // so that every tile starts at a word
  whole.roi = {};
  for_each_typed_tile(driver, whole, {}, [&]<typename Sample>(Sample, const Tile& tile) {
    RowWriter<Sample> writer(tile);
    for (int y = tile.top; y < tile.bottom; ++y) {
      writer.write(y, [&](Sample* results) {
        draw_row(op, edges.row(y) + tile.left / kBlock, tile.width, results);
      });
    }
  });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(ThinEdges, thin_edges)
CUFILTERS_DISPATCH(FollowEdges, follow_edges)
#endif
