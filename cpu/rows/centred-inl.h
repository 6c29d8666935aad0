// SPDX-License-Identifier: LGPL-2.1-or-later
// The way into and out of the ops that work in floats on centred samples.
#if defined(CUFILTERS_CPU_ROWS_CENTRED_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CUFILTERS_CPU_ROWS_CENTRED_INL_H
#undef CUFILTERS_CPU_ROWS_CENTRED_INL_H
#else
#define CUFILTERS_CPU_ROWS_CENTRED_INL_H
#endif

#include <algorithm>
#include <cstdint>

#include "core/ops/weights.h"
#include "cpu/rows/filter_rows.h"
#include "cpu/rows/simd-inl.h"
#include "cpu/rows/weighted_sums-inl.h"
#include "cpu/runtime/driver.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

/// A RowReader whose rows hold value - mid_value().
template <typename Sample>
class CentredReader {
 public:
  CentredReader(const Tile& tile, int margin, int kept_rows)
      : count_(tile.samples()),
        reach_(margin * tile.channels()),
        mid_value_(tile.pass.format.mid_value()),
        values_(tile, margin, 1),
        centred_(tile.scratch, kept_rows, count_, reach_) {}

  void read(int y) {
    const Sample* values = values_.read(y);
    float* centred = centred_.push();
    const auto mid_value = splat(mid_value_);
    const auto centre = [&](int i) {
      store(to_float(load_as<std::int32_t>(values + i) - mid_value), centred + i);
    };
    // The steps through the left margin end apart, so that the others are aligned.
    for (int i = -reach_; i < 0; i += kLanes<float>) centre(i);
    for (int i = 0, end = count_ + reach_; i < end; i += kLanes<float>) centre(i);
  }

  Rows<float> rows() const { return centred_.rows(); }

 private:
  int count_;
  int reach_;
  std::int32_t mid_value_;
  RowReader<Sample> values_;
  RowRing<float> centred_;
};

/// For a ring of the window's rows, and a few rows of sums.
constexpr Footprint centred_footprint(Window window) {
  return {window, static_cast<int>(sizeof(float)) * (window.height() + 6)};
}

/// Works down the tile two rows at a time. sum(rows, sums) makes the sums of both from the
/// window.height() + 1 rows around them; finish(centred, sums, results) makes the results of one.
template <typename Sample, typename Sum, typename Finish>
void filter_centred_rows(const Tile& tile, Window window, const Sum& sum, const Finish& finish) {
  CentredReader<Sample> reader(tile, window.radius_x, window.height() + 1);
  RowWriter<Sample> writer(tile);
  const Two<float*> sums = take_two_rows(tile.scratch, tile.samples());
  int unread = tile.top - window.radius_y;
  for (int y = tile.top; y < tile.bottom; y += 2) {
    while (unread <= y + 1 + window.radius_y) reader.read(unread++);
    sum(reader.rows(), sums);
    for (int row = 0; row < 2 && y + row < tile.bottom; ++row) {
      const float* centred = reader.rows()[window.radius_y + row];
      writer.write(y + row, [&](Sample* results) { finish(centred, sums[row], results); });
    }
  }
}

/// As filter_centred_rows, where a result is its sum plus its channel's offset.
template <typename Sample, typename Sum>
void filter_with_offsets(const Tile& tile, Window window, const Sum& sum, const Offsets& offsets) {
  auto* repeated = take_row<float>(tile.scratch, tile.samples());
  for (int i = 0; i < tile.samples(); i += tile.channels()) {
    std::copy_n(offsets.begin(), tile.channels(), repeated + i);
  }
  const auto finish = [&tile, repeated](const float*, const float* sums, Sample* results) {
    const float* offset = repeated;
    const auto max_value = splat<float>(tile.pass.format.max_value());
    for (int i = 0, count = tile.samples(); i < count; i += kLanes<float>) {
      store_clamped(load(sums + i) + load(offset + i), max_value, results + i);
    }
  };
  filter_centred_rows<Sample>(tile, window, sum, finish);
}

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
