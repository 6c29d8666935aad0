// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cstdint>
#include <type_traits>

#include "core/ops/lines.h"
#include "cpu/rows/filter_luma_rows.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/lines.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/drawing-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

constexpr Window kWindow{1, 1};

/// The narrowest lanes that hold nine samples and a sign.
template <typename Sample>
using Strength = std::conditional_t<sizeof(Sample) == 1, std::int16_t, std::int32_t>;

struct Offset {
  int x;
  int y;
};

/// From the centre to one end of a line. The mean answers as a line whose ends are its centre.
constexpr Offset end_of(Direction direction) {
  switch (direction) {
    case Direction::horizontal:
      return {1, 0};
    case Direction::vertical:
      return {0, 1};
    case Direction::rising:
      return {1, -1};
    case Direction::falling:
      return {1, 1};
    default:
      return {0, 0};
  }
}

/// The two samples that a line has beside its centre.
template <typename Sample>
class Ends {
 public:
  Ends(Rows<Sample> rows, Direction direction) {
    const Offset end = end_of(direction);
    before_ = rows[1 - end.y] - end.x;
    after_ = rows[1 + end.y] + end.x;
  }

  HWY_INLINE auto sum_at(int x) const {
    return load_as<Strength<Sample>>(before_ + x) + load_as<Strength<Sample>>(after_ + x);
  }

 private:
  const Sample* before_;
  const Sample* after_;
};

template <typename Sample>
void measure_row(const Lines op, Rows<Sample> rows, int width, Strength<Sample>* strengths) {
  using T = Strength<Sample>;
  const Sample* middle = rows[1];
  const Ends horizontal(rows, Direction::horizontal);
  const Ends vertical(rows, Direction::vertical);
  const Ends rising(rows, Direction::rising);
  const Ends falling(rows, Direction::falling);
  const Ends chosen(rows, op.direction);
  const auto if_bright = splat<T>(op.bright ? -1 : 0);
  const auto if_dark = splat<T>(op.dark ? -1 : 0);

  for (int x = 0; x < width; x += kLanes<T>) {
    const auto h = horizontal.sum_at(x);
    const auto v = vertical.sum_at(x);
    const auto r = rising.sum_at(x);
    const auto f = falling.sum_at(x);
    auto highest = hn::Max(hn::Max(h, v), hn::Max(r, f));
    auto lowest = hn::Min(hn::Min(h, v), hn::Min(r, f));
    if (op.direction != Direction::all) highest = lowest = chosen.sum_at(x);

    // A line answers 3 * (its ends) - rest.
    const auto centre = load_as<T>(middle + x);
    const auto rest = (h + v) + (r + f) - (centre + centre);
    const auto bright = highest + highest + highest - rest;
    const auto dark = rest - (lowest + lowest + lowest);
    store(hn::Max(hn::Max(bright & if_bright, dark & if_dark), splat<T>(0)), strengths + x);
  }
}

template <typename Sample>
void draw_row(const Drawing drawing, const Strength<Sample>* strengths, int width, Sample* levels) {
  for (int x = 0; x < width; x += kLanes<float>) {
    store(draw(drawing, to_float(load_as<std::int32_t>(strengths + x))), levels + x);
  }
}

template <typename Sample>
void draw_tile(const Lines& op, const Tile& tile) {
  auto* strengths = take_row<Strength<Sample>>(tile.scratch, tile.width);
  filter_luma_rows<Sample>(tile, kWindow, op.luma_weights, [&](Rows<Sample> rows, Sample* levels) {
    measure_row(op, rows, tile.width, strengths);
    draw_row(op.drawing, strengths, tile.width, levels);
  });
}

void apply_lines(const Lines& op, const Pass& pass, Driver& driver) {
  for_each_typed_tile(
      driver, pass, {kWindow, 6 * pass.format.sample_bytes()},
      [&]<typename Sample>(Sample, const Tile& tile) { draw_tile<Sample>(op, tile); });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(Lines, apply_lines)
#endif
