// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "core/ops/coarse_blur.h"
#include "cpu/rows/filter_rows.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/coarse_blur.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/simd-inl.h"

template <>
void cufilters::cpu::run(const Separable& op, const Pass& pass, Driver& driver);

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

using GridValue = std::uint16_t;
using Sum = std::uint32_t;

/// Makes rows of the grid. The work along a row is only done for one row in each spacing, so the
/// compiler's vectors are enough for it.
template <typename Sample>
class Shrinker {
 public:
  /// `rows` spans the picture's width.
  Shrinker(const CoarseGrid& grid, const Tile& rows)
      : grid_(grid),
        pass_(rows.pass),
        reader_(rows, 0, 1),
        lead_(grid.x.spacing() - 1 - grid.x.pixel_at(0)),
        length_((grid.x.points + 1) * grid.x.spacing() - 1),
        columns_(take_row<Sum>(rows.scratch, rows.samples())),
        line_(take_row<Sum>(rows.scratch, length_)),
        halved_(take_row<Sum>(rows.scratch, length_ / 2)),
        shown_(take_row<int>(rows.scratch, length_)) {
    for (int i = 0; i < length_; ++i) {
      shown_[i] = source_index(i - lead_, pass_.format.width, pass_.border);
    }
  }

  void shrink_columns(int point) {
    const int count = pass_.format.row_samples();
    const CoarseGrid grid = grid_;
    Sum* columns = columns_;
    std::fill_n(columns, count, 0);
    for (int distance = 1 - grid.y.spacing(); distance < grid.y.spacing(); ++distance) {
      const Sample* row = reader_.read(grid.y.pixel_at(point) + distance);
      const auto weight = splat(grid.y.tent(distance));
      for (int i = 0; i < count; i += kLanes<Sum>) {
        store(load(columns + i) + weight * load_as<Sum>(row + i), columns + i);
      }
    }
    for (int i = 0; i < count; ++i) columns[i] = grid.column_mean(columns[i]);
  }

  void shrink_row(int channel, GridValue* points) {
    extend(channel);
    // A tent twice as wide is three narrow ones, weighted 1 2 1.
    Sum* from = line_;
    Sum* to = halved_;
    int length = length_;
    for (; length > grid_.x.points; std::swap(from, to)) {
      length /= 2;
      for (int i = 0; i < length; ++i) to[i] = from[2 * i] + 2 * from[2 * i + 1] + from[2 * i + 2];
    }
    const int bits = grid_.x.tent_bits();
    for (int i = 0; i < length; ++i) points[i] = shifted_down(from[i], bits);
  }

 private:
  void extend(int channel) {
    const int pixel = pass_.format.channels;
    const int width = pass_.format.width;
    const Sum outside = pass_.outside[channel] << grid_.gain_bits;
    const Sum* columns = columns_ + channel;
    Sum* inside = line_ + lead_;
    for (int x = 0; x < width; ++x) inside[x] = columns[x * pixel];
    for (const auto& [begin, end] : {std::pair(0, lead_), std::pair(lead_ + width, length_)}) {
      for (int i = begin; i < end; ++i)
        line_[i] = shown_[i] == kNoSample ? outside : inside[shown_[i]];
    }
  }

  const CoarseGrid& grid_;
  const Pass& pass_;
  RowReader<Sample> reader_;
  int lead_;    // pixels under the grid's tents that lie left of the picture
  int length_;  // all the pixels under them
  Sum* columns_;
  Sum* line_;
  Sum* halved_;
  int* shown_;
};

/// Whether a row of the grid reaches the region of interest. The others may hold anything.
bool reaches_roi(int point, const CoarseAxis& axis, const Roi& roi) {
  return roi.is_all() || std::ranges::any_of(roi.rectangles, [&](Rectangle in_luma) {
           const Rectangle part = roi.in_plane(in_luma);
           return point >= axis.nearest_point(part.top) - axis.margin &&
                  point <= axis.nearest_point(part.bottom - 1) + axis.margin;
         });
}

/// `tile` is of the rows of one channel's grid, and stands for those of every channel.
template <typename Sample>
void shrink_tile(const CoarseGrid& grid, const Pass& picture, const Tile& tile) {
  const Tile rows{picture, tile.scratch,         tile.cancellation, 0, picture.format.width,
                  0,       picture.format.height};
  Shrinker<Sample> shrinker(grid, rows);
  for (int y = tile.top; y < tile.bottom; ++y) {
    if (!reaches_roi(y, grid.y, picture.roi)) continue;
    shrinker.shrink_columns(y);
    for (int channel = 0; channel < picture.format.channels; ++channel) {
      std::uint8_t* points = tile.pass.target.row(channel * grid.y.points + y);
      shrinker.shrink_row(channel, reinterpret_cast<GridValue*>(points));
    }
  }
}

/// The tile's part of the latest three rows of the grid, at the picture's width.
class EnlargedRows {
 public:
  EnlargedRows(const CoarseGrid& grid, SourcePlane points, const Tile& tile)
      : grid_(grid),
        points_(points),
        tile_(tile),
        nearest_(take_row<std::int32_t>(tile.scratch, tile.samples())),
        ring_(tile.scratch, kTaps, tile.samples()),
        first_point_(grid.x.nearest_point(tile.left) - 1),
        point_count_(grid.x.nearest_point(tile.left + tile.width - 1) + 2 - first_point_),
        line_(take_row<Sum>(tile.scratch, point_count_ * tile.channels())) {
    for (Sum*& weights : weights_) weights = take_row<Sum>(tile.scratch, tile.samples());
    for (int i = 0; i < tile.samples(); ++i) {
      const int x = tile.left + i / tile.channels();
      nearest_[i] = i % tile.channels() * point_count_ + grid.x.nearest_point(x) - 1 - first_point_;
      for (int tap = 0; tap < kTaps; ++tap) weights_[tap][i] = grid.x.spline(x)[tap];
    }
  }

  void push(int point) {
    for (int channel = 0; channel < tile_.channels(); ++channel) {
      const auto* row =
          reinterpret_cast<const GridValue*>(points_.row(channel * grid_.y.points + point));
      std::copy_n(row + first_point_, point_count_, line_ + channel * point_count_);
    }
    const int count = tile_.samples();
    const int bits = grid_.x.spline_bits();
    const auto [before, at, after] = weights_;
    Sum* results = ring_.push();
    for (int i = 0; i < count; ++i) {
      const Sum* three = line_ + nearest_[i];
      results[i] =
          shifted_down(before[i] * three[0] + at[i] * three[1] + after[i] * three[2], bits);
    }
  }

  Rows<Sum> rows() const { return ring_.rows(); }

 private:
  static constexpr int kTaps = 3;

  const CoarseGrid& grid_;
  SourcePlane points_;
  const Tile& tile_;
  std::int32_t* nearest_;  // for each sample, the first of its three points in line_
  std::array<Sum*, kTaps> weights_{};
  RowRing<Sum> ring_;
  int first_point_;
  int point_count_;
  Sum* line_;
};

template <typename Sample>
void enlarge_tile(const CoarseGrid& grid, SourcePlane points, const Tile& tile) {
  EnlargedRows enlarged(grid, points, tile);
  RowWriter<Sample> writer(tile);
  const int count = tile.samples();
  const int bits = grid.y.spline_bits() + grid.gain_bits;
  int next_point = grid.y.nearest_point(tile.top) - 1;
  for (int y = tile.top; y < tile.bottom; ++y) {
    while (next_point <= grid.y.nearest_point(y) + 1) enlarged.push(next_point++);
    const std::array weights = grid.y.spline(y);
    const std::array rows{enlarged.rows()[0], enlarged.rows()[1], enlarged.rows()[2]};
    writer.write(y, [=](Sample* results) {
      for (int i = 0; i < count; i += kLanes<Sum>) {
        auto sum = splat(Sum{1} << (bits - 1));
        for (int tap = 0; tap < 3; ++tap) sum += splat(weights[tap]) * load(rows[tap] + i);
        store(hn::BitCast(Full<std::int32_t>(), hn::ShiftRightSame(sum, bits)), results + i);
      }
    });
  }
}

void shrink(const CoarseGrid& grid, const Pass& picture, TargetPlane points, Driver& driver) {
  // One column stands for whole rows, which are as much work as the window is wide.
  const Pass rows{.format = {.width = 1, .height = grid.y.points}, .source = {}, .target = points};
  const Window work{picture.format.row_samples() * grid.y.spacing(), 0};
  with_sample_type(picture.format, [&]<typename Sample>(Sample) {
    driver.for_each_tile(rows, {work},
                         [&](const Tile& tile) { shrink_tile<Sample>(grid, picture, tile); });
  });
}

void enlarge(const CoarseGrid& grid, SourcePlane points, const Pass& picture, Driver& driver) {
  for_each_typed_tile(
      driver, picture, {{1, 1}, 3 * sizeof(Sum)},
      [&]<typename Sample>(Sample, const Tile& tile) { enlarge_tile<Sample>(grid, points, tile); });
}

void apply_coarse_blur(const CoarseBlur& op, const Pass& pass, Driver& driver) {
  const CoarseGrid grid(op, pass.format);
  auto* sharp = driver.pass_scratch().take_stale<std::uint8_t>(grid.bytes());
  auto* blurred = driver.pass_scratch().take_stale<std::uint8_t>(grid.bytes());
  shrink(grid, pass, {sharp, grid.stride}, driver);
  run(op.blur, grid.blurring(sharp, blurred), driver);
  enlarge(grid, {blurred, grid.stride}, pass, driver);
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(CoarseBlur, apply_coarse_blur)
#endif
