// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cstdint>

#include "core/ops/laplacian.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/laplacian.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/centred-inl.h"
#include "cpu/rows/drawing-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

HWY_INLINE Vector<std::int32_t> draw_signed(const Drawing& drawing, float zero_level,
                                            Vector<float> response) {
  const auto level = response * splat(drawing.scale) + splat(zero_level);
  const auto clamped = hn::Min(hn::Max(level, splat(0.0F)), splat<float>(drawing.range));
  return to_int(clamped) + splat(drawing.black);
}

template <typename Sample>
void draw_row(const Laplacian& op, Two<float*> curvatures, int width, Sample* levels) {
  const Drawing drawing = op.drawing;
  const bool is_signed = op.is_signed;
  const float zero_level = op.zero_level;
  for (int x = 0; x < width; x += kLanes<float>) {
    const auto response = load(curvatures[0] + x) + load(curvatures[1] + x);
    store(is_signed ? draw_signed(drawing, zero_level, response) : draw(drawing, hn::Abs(response)),
          levels + x);
  }
}

template <typename Sample>
void draw_tile(const Laplacian& op, const Tile& tile) {
  const Window window = op.window();
  const TwoKernels along_columns{{op.bell.data(), op.curve.data()}, window.height()};
  const TwoKernels along_rows{{op.curve.data(), op.bell.data()}, window.width()};
  CentredReader<Sample> reader(tile, window.radius_x, window.height());
  RowWriter<Sample> writer(tile);
  const Two<float*> columns = take_two_rows(tile.scratch, tile.width, window.radius_x);
  const Two<float*> curvatures = take_two_rows(tile.scratch, tile.width);

  const auto enter = [&](int y) { reader.read(y); };
  slide_down(tile, window.radius_y, enter, [&](int y) {
    sum_columns(along_columns, reader.rows(), tile.width, window.radius_x, columns);
    sum_rows(along_rows, columns, tile.width, 1, curvatures);
    writer.write(y, [&](Sample* levels) { draw_row(op, curvatures, tile.width, levels); });
  });
}

void apply_laplacian(const Laplacian& op, const Pass& pass, Driver& driver) {
  for_each_typed_tile(
      driver, pass, centred_footprint(op.window()),
      [&]<typename Sample>(Sample, const Tile& tile) { draw_tile<Sample>(op, tile); });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(Laplacian, apply_laplacian)
#endif
