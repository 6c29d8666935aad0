// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/enhance.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <mutex>
#include <optional>
#include <utility>

#include "cpu/rows/filter_rows.h"
#include "cpu/rows/planar_reader.h"
#include "cpu/rows/prefetch.h"
#include "cpu/rows/samples.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/enhance.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/gradient-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

/// Runs all passes in one sweep down the rows: each pass hands the next a row, one row late.
class Spreader {
 public:
  Spreader(int passes, int width, Scratch& scratch)
      : pass_count_(passes), width_(width), input_(take_row<float>(scratch, width, 1)) {
    for (int pass = 0; pass < passes; ++pass) {
      passes_[pass] = {take_row<float>(scratch, width, 1), take_row<float>(scratch, width, 1)};
    }
  }

  float* input() const { return input_; }

  /// Takes input() as the next row, and returns the result for the row `passes` above it. Each
  /// pass spoils one more value at both of its ends.
  const float* advance() {
    for (int pass = 0; pass < pass_count_; ++pass) {
      auto& [up, centre] = passes_[pass];
      spread_into(up, centre, input_, width_);
      input_ = std::exchange(up, std::exchange(centre, input_));
    }
    return input_;
  }

 private:
  struct HeldRows {
    float* up;
    float* centre;
  };

  static void spread_into(float* up, const float* centre, const float* down, int width) {
    for (int x = 0; x < width; x += kLanes<float>) {
      const auto before = load(centre + x - 1) + load(up + x);
      const auto after = load(centre + x + 1) + load(down + x);
      store(load(centre + x) + (before + after), up + x);
    }
  }

  int pass_count_;
  int width_;
  float* input_;
  std::array<HeldRows, EdgeMap::kMaxPasses> passes_{};
};

template <typename Sample>
void add_magnitudes(GradientRows<Sample> rows, bool first, int width, float* edges) {
  for (int x = 0; x < width; x += kLanes<float>) {
    auto g = rows.template at<std::int32_t>(x);
    const auto magnitude = length(to_float(g.x), to_float(g.y));
    store(first ? magnitude : load(edges + x) + magnitude, edges + x);
  }
}

/// Returns the highest of the `width` codes.
EdgeCode encode_row(const float* edges, float scale, int width, EdgeCode* codes) {
  const Full<std::int32_t> d;
  auto highest = hn::Zero(d);
  for (int x = 0; x < width; x += kLanes<float>) {
    const auto bits = hn::BitCast(d, load(edges + x) * splat(scale));
    auto code = hn::ShiftRight<kEdgeCodeShift>(bits + splat<std::int32_t>(kEdgeCodeRounding));
    if (width - x < kLanes<float>) code = hn::IfThenElseZero(hn::FirstN(d, width - x), code);
    highest = hn::Max(highest, code);
    store(code, codes + x);
  }
  return hn::GetLane(hn::MaxOfLanes(d, highest));
}

/// Step 1, for the tile and `margin` pixels around it.
template <typename Sample>
class EdgeReader {
 public:
  EdgeReader(const Tile& tile, int margin) : tile_(tile), margin_(margin) {
    for (const Input& input : tile.pass.inputs) {
      auto& reader = readers_.at(input_count_++).emplace(tile, input.plane, margin + 1, 3);
      reader.read(tile.top - margin - 1);
      reader.read(tile.top - margin);
    }
  }

  /// Takes the rows in turn, from the top of the margin.
  void read(int y, float* edges) {
    bool first = true;
    for (int input = 0; input < input_count_; ++input) {
      PlanarReader<Sample>& reader = *readers_[input];
      reader.read(y + 1);
      for (int channel = 0; channel < tile_.channels(); ++channel) {
        if (!has_channel(tile_.pass.channels, channel)) continue;
        const GradientRows<Sample> rows(reader.rows(), reader.start_of(channel) - margin_);
        add_magnitudes(rows, std::exchange(first, false), tile_.width + 2 * margin_, edges);
      }
    }
  }

 private:
  const Tile& tile_;
  int margin_;
  int input_count_ = 0;
  std::array<std::optional<PlanarReader<Sample>>, kMaxPlanes> readers_;
};

/// Fills the tile's part of the map, and returns its highest code.
template <typename Sample>
EdgeCode map_edges(const EdgeMap& op, const Tile& tile) {
  const int margin = op.passes;
  EdgeReader<Sample> reader(tile, margin);
  Spreader spreader(op.passes, tile.width + 2 * margin, tile.scratch);

  const float* edges = nullptr;
  const auto enter = [&](int y) {
    reader.read(y, spreader.input());
    edges = spreader.advance() + margin;
  };
  const auto codes = [&](int y) { return tile.pass.outputs[0].values<EdgeCode>(y) + tile.left; };
  EdgeCode highest = 0;
  slide_down(tile, margin, enter, [&](int y) {
    prefetch_bytes(codes(upcoming_y(y, tile)), tile.width * sizeof(EdgeCode));
    highest = std::max(highest, encode_row(edges, op.edge_scale, tile.width, codes(y)));
  });
  return highest;
}

/// Steps 4 and 5 of core/ops/enhance.h, with a code for each sample.
template <typename Sample>
void blend_row(const EdgeBlend op, float inverse_peak, const EdgeCode* codes, Rows<Sample> rows,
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
void blend_tile(const EdgeBlend& op, float inverse_peak, const Tile& tile) {
  auto* repeated = take_row<EdgeCode>(tile.scratch, tile.padded_samples());
  int y = tile.top;
  filter_rows<Sample>(tile, {1, 1}, [&](Rows<Sample> rows, Sample* results) {
    const EdgeCode* codes = tile.pass.inputs[1].values<EdgeCode>(y++) + tile.left;
    if (tile.channels() > 1) {
      repeat_in_channels(codes, tile.width, tile.channels(), repeated);
      codes = repeated;
    }
    blend_row(op, inverse_peak, codes, rows, tile, results);
  });
}

void apply_edge_map(const EdgeMap& op, const Pass& pass, Driver& driver) {
  const int floats = ceil_div(2 * op.passes + 1, pass.format.channels);
  const Footprint footprint{
      {op.passes + 1, op.passes + 1},
      4 * floats + 4 * pass.format.sample_bytes() * static_cast<int>(pass.inputs.size())};
  std::mutex mutex;
  std::uint32_t& highest = *pass.outputs[1].values<std::uint32_t>();
  for_each_typed_tile(driver, pass, footprint, [&]<typename Sample>(Sample, const Tile& tile) {
    const std::uint32_t own = map_edges<Sample>(op, tile);
    const std::scoped_lock lock(mutex);
    highest = std::max(highest, own);
  });
}

void apply_edge_blend(const EdgeBlend& op, const Pass& pass, Driver& driver) {
  const auto own = std::bit_cast<float>(*pass.inputs[2].values<std::uint32_t>() << kEdgeCodeShift);
  const float peak =
      pass.has_history ? op.steadied_peak(*pass.inputs[3].values<float>(), own) : own;
  *pass.outputs[1].values<float>() = peak;
  for_each_typed_tile(driver, pass, {{1, 1}, 6 * pass.format.sample_bytes()},
                      [&]<typename Sample>(Sample, const Tile& tile) {
                        blend_tile<Sample>(op, inverse_peak(peak), tile);
                      });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(EdgeMap, apply_edge_map)
CUFILTERS_DISPATCH(EdgeBlend, apply_edge_blend)
#endif
