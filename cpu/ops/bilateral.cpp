// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/bilateral.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "cpu/rows/filter_rows.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/bilateral.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

using Floats = Vector<float>;

template <typename Sample>
HWY_INLINE Floats closeness(Floats difference, Floats slope, Floats widest_square) {
  static constexpr auto kSeries = Bilateral::series<Sample>();
  const Floats square = hn::Min(difference * difference, widest_square);
  const Floats rounded = fused(square, slope, splat(kRoundsToWhole));
  const Floats fraction = fused(square, slope, splat(kRoundsToWhole) - rounded);
  Floats sum = splat(kSeries[0]);
  for (std::size_t term = 1; term < kSeries.size(); ++term) {
    sum = fused(sum, fraction, splat(kSeries[term]));
  }
  const Full<std::uint32_t> bits;
  return hn::BitCast(Full<float>(), hn::BitCast(bits, sum) +
                                        hn::ShiftLeft<kMantissaBits>(hn::BitCast(bits, rounded)));
}

/// One plane's way through a tile.
template <typename Sample>
class PlaneRows {
 public:
  PlaneRows(const Tile& tile, int plane, Window window)
      : pass_(pass_of(tile.pass, plane)),
        tile_{pass_, tile.scratch, tile.cancellation, tile.left, tile.width, tile.top, tile.bottom},
        margin_(window.radius_x),
        reader_(tile_, margin_, 1),
        writer_(tile_),
        window_(tile.scratch, window.height(), tile.width, margin_),
        results_(take_row<Sample>(tile.scratch, tile.width)) {}
  PlaneRows(const PlaneRows&) = delete;
  PlaneRows& operator=(const PlaneRows&) = delete;

  void enter(int y) {
    const Sample* samples = reader_.read(y);
    float* values = window_.push();
    for (int x = -margin_; x < tile_.width + margin_; x += kLanes<float>) {
      store(to_float(load_as<std::int32_t>(samples + x)), values + x);
    }
  }
  Rows<float> rows() const { return window_.rows(); }
  Sample* results() const { return results_; }
  void write(int y) {
    writer_.write(y, [&](Sample* row) { std::copy_n(results_, tile_.width, row); });
  }

 private:
  static Pass pass_of(Pass pass, int plane) {
    pass.source = pass.inputs[plane].plane;
    pass.target = pass.outputs[plane].plane;
    return pass;
  }

  Pass pass_;
  Tile tile_;
  int margin_;
  RowReader<Sample> reader_;
  RowWriter<Sample> writer_;
  RowRing<float> window_;
  Sample* results_;
};

template <typename Sample, int Planes>
class BilateralTile {
 public:
  BilateralTile(const Bilateral& op, const Tile& tile)
      : BilateralTile(op, tile, std::make_integer_sequence<int, Planes>()) {}

  void run() {
    const auto enter = [&](int y) {
      for (auto& plane : planes_) plane.enter(y);
    };
    slide_down(tile_, op_.window.radius_y, enter, [&](int y) {
      list_taps();
      for (int x = 0; x < tile_.width; x += kVectors * kLanes<float>) filter_at(x);
      for (auto& plane : planes_) plane.write(y);
    });
  }

 private:
  static constexpr bool kIsDeep = sizeof(Sample) > 1;
  /// At once, which hides the latency of a weight's long chain.
  static constexpr int kVectors = Planes == 1 ? 2 : 1;

  struct Tap {
    std::array<const float*, Planes> rows;
    float by_distance;
  };

  struct Mean {
    std::array<Floats, Planes> centres;
    std::array<Floats, Planes> sums;
    Floats total;
  };

  template <int... Plane>
  BilateralTile(const Bilateral& op, const Tile& tile, std::integer_sequence<int, Plane...> /*all*/)
      : op_(op),
        tile_(tile),
        planes_{PlaneRows<Sample>(tile, Plane, op.window)...},
        taps_(tile.scratch.take_stale<Tap>(op.window.area())) {}

  void list_taps() {
    const Window window = op_.window;
    const float* weight = op_.by_distance.data();
    tap_count_ = 0;
    for (int y = 0; y < window.height(); ++y) {
      for (int x = -window.radius_x; x <= window.radius_x; ++x, ++weight) {
        if (*weight == 0) continue;
        Tap& tap = taps_[tap_count_++];
        tap.by_distance = *weight;
        for (int plane = 0; plane < Planes; ++plane) tap.rows[plane] = planes_[plane].rows()[y] + x;
      }
    }
  }

  static HWY_INLINE void add(const Tap& tap, int x, Floats slope, Floats widest, Mean& mean) {
    std::array<Floats, Planes> values;
    Floats difference = splat(0.0F);
    for (int plane = 0; plane < Planes; ++plane) {
      const Floats value = load(tap.rows[plane] + x);
      const Floats own = value - mean.centres[plane];
      values[plane] = kIsDeep ? own : value;
      const Floats size = Planes == 1 ? own : hn::Abs(own);
      difference = plane == 0 ? size : difference + size;
    }
    const Floats weight = closeness<Sample>(difference, slope, widest) * splat(tap.by_distance);
    mean.total += weight;
    for (int plane = 0; plane < Planes; ++plane) {
      mean.sums[plane] = fused(weight, values[plane], mean.sums[plane]);
    }
  }

  HWY_INLINE void filter_at(int left) {
    std::array<Mean, kVectors> means;
    for (int v = 0; v < kVectors; ++v) {
      means[v].total = splat(1.0F);
      for (int plane = 0; plane < Planes; ++plane) {
        const Floats centre =
            load(planes_[plane].rows()[op_.window.radius_y] + left + v * kLanes<float>);
        means[v].centres[plane] = centre;
        means[v].sums[plane] = kIsDeep ? splat(0.0F) : centre;
      }
    }
    const Floats slope = splat(op_.slope);
    const Floats widest = splat(op_.widest_square);
    for (int tap = 0; tap < tap_count_; ++tap) {
      for (int v = 0; v < kVectors; ++v)
        add(taps_[tap], left + v * kLanes<float>, slope, widest, means[v]);
    }
    for (int v = 0; v < kVectors; ++v) {
      for (int plane = 0; plane < Planes; ++plane) {
        const Floats base = kIsDeep ? means[v].centres[plane] + splat(0.5F) : splat(0.5F);
        store(to_int(means[v].sums[plane] / means[v].total + base),
              planes_[plane].results() + left + v * kLanes<float>);
      }
    }
  }

  const Bilateral& op_;
  const Tile& tile_;
  std::array<PlaneRows<Sample>, Planes> planes_;
  Tap* taps_;
  int tap_count_ = 0;
};

void bilateral(const Bilateral& op, const Pass& pass, Driver& driver) {
  const int planes = static_cast<int>(pass.inputs.size());
  const Footprint footprint{op.window, planes * op.window.height() * int{sizeof(float)}};
  for_each_typed_tile(driver, pass, footprint, [&]<typename Sample>(Sample, const Tile& tile) {
    planes == 1 ? BilateralTile<Sample, 1>(op, tile).run()
                : BilateralTile<Sample, 3>(op, tile).run();
  });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(Bilateral, bilateral)
#endif
