// SPDX-License-Identifier: LGPL-2.1-or-later
// Two sweeps: the edge map with its peak, then the blend.
#include "core/ops/enhance.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <mutex>

#include "cpu/rows/filter_rows.h"
#include "cpu/rows/samples.h"
#include "cpu/runtime/kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/ops/enhance.cpp"
#include <hwy/foreach_target.h>

#include "cpu/ops/enhance/edge_map-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

/// Steps 4 and 5 of core/ops/enhance.h, with a code for each sample.
template <typename Sample>
void blend_row(const Enhance op, float inverse_peak, const EdgeCode* codes, Rows<Sample> rows,
               const Tile& tile, Sample* results) {
  const int count = tile.samples();
  const int pixel = tile.channels();
  const Sample* above = rows[0];
  const Sample* middle = rows[1];
  const Sample* below = rows[2];
  const auto max_value = splat(static_cast<float>(tile.pass.format.max_value()));
  for (int i = 0; i < count; i += kLanes<float>) {
    const auto bits = hn::ShiftLeft<kEdgeCodeShift>(load_as<std::int32_t>(codes + i));
    const auto edge = hn::BitCast(Full<float>(), bits) * splat(inverse_peak);
    const auto ramp = (edge - splat(op.threshold)) * splat(op.ramp_slope) + splat(op.ramp_centre);
    const auto weight = hn::Min(hn::Max(ramp, splat(0.0F)), splat(1.0F));
    const auto gain = weight * splat(op.gain_span) + splat(op.smooth_gain);

    const auto centre = load_as<std::int32_t>(middle + i);
    const auto neighbours = load_as<std::int32_t>(above + i) + load_as<std::int32_t>(below + i) +
                            load_as<std::int32_t>(middle + i - pixel) +
                            load_as<std::int32_t>(middle + i + pixel);
    const auto detail = to_float(hn::ShiftLeft<2>(centre) - neighbours);
    const auto result = to_float(centre) + detail * gain + splat(0.5F);
    store_clamped(result, max_value, results + i);
  }
}

template <typename Sample>
void blend_tile(const Enhance& op, float inverse_peak, const EdgeMap& map, const Tile& tile) {
  auto* repeated = take_row<EdgeCode>(tile.scratch, tile.padded_samples());
  int y = tile.top;
  filter_rows<Sample>(tile, {1, 1}, [&](Rows<Sample> rows, Sample* results) {
    const EdgeCode* codes = map.at(tile.left, y++);
    if (tile.channels() > 1) {
      repeat_in_channels(codes, tile.width, tile.channels(), repeated);
      codes = repeated;
    }
    blend_row(op, inverse_peak, codes, rows, tile, results);
  });
}

/// Fills the map, and returns its peak.
template <typename Sample>
float map_pass(const Enhance& op, const Pass& pass, Inputs inputs, const EdgeMap& map,
               Driver& driver) {
  const int floats = ceil_div(2 * op.passes + 1, pass.format.channels);
  const Footprint footprint{
      {op.passes + 1, op.passes + 1},
      4 * floats + 4 * pass.format.sample_bytes() * static_cast<int>(inputs.size())};
  std::mutex mutex;
  EdgeCode peak = 0;
  driver.for_each_tile(pass, footprint, [&](const Tile& tile) {
    const EdgeCode highest = map_edges<Sample>(op, inputs, tile, map);
    const std::scoped_lock lock(mutex);
    peak = std::max(peak, highest);
  });
  return std::bit_cast<float>(std::uint32_t{peak} << kEdgeCodeShift);
}

void apply_enhance(const Enhance& op, const Pass& pass, Inputs inputs, Workspace& workspace) {
  // A request of the same size gets the same memory, so the last map is still in it.
  workspace.edge_map.release_all();
  const EdgeMap map(pass.format, workspace.edge_map);
  float& peak = workspace.edge_peaks[pass.parity];
  with_sample_type(pass.format, [&]<typename Sample>(Sample) {
    if (!op.reuses_edges) {
      const float own = map_pass<Sample>(op, pass, inputs, map, workspace.driver);
      peak = pass.follows_previous ? steadied_peak(op, peak, own) : own;
    }
    workspace.driver.for_each_tile(pass, {{1, 1}, 6 * sizeof(Sample)}, [&](const Tile& tile) {
      blend_tile<Sample>(op, inverse_peak(peak), map, tile);
    });
  });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cufilters::cpu {

HWY_EXPORT(apply_enhance);

void apply(const Enhance& op, const Pass& pass, Inputs inputs, Workspace& workspace) {
  HWY_DYNAMIC_DISPATCH(apply_enhance)(op, pass, inputs, workspace);
}

}  // namespace cufilters::cpu
#endif
