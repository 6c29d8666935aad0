// SPDX-License-Identifier: LGPL-2.1-or-later
// Steps 1 to 3 of core/ops/enhance.h.
#if defined(CUFILTERS_CPU_OPS_ENHANCE_EDGE_MAP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CUFILTERS_CPU_OPS_ENHANCE_EDGE_MAP_INL_H
#undef CUFILTERS_CPU_OPS_ENHANCE_EDGE_MAP_INL_H
#else
#define CUFILTERS_CPU_OPS_ENHANCE_EDGE_MAP_INL_H
#endif

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "core/ops/enhance.h"
#include "cpu/rows/filter_rows.h"
#include "cpu/rows/gradient-inl.h"
#include "cpu/rows/planar_reader.h"
#include "cpu/rows/prefetch.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

/// A code for each pixel of a pass, in rows of whole blocks.
class EdgeMap {
 public:
  EdgeMap(const PlaneFormat& format, Scratch& scratch)
      : pitch_(round_up(format.width, kBlock)),
        codes_(scratch.take_stale<EdgeCode>(pitch_ * format.height)) {}

  EdgeCode* at(int x, int y) const { return codes_ + y * pitch_ + x; }

 private:
  std::size_t pitch_;
  EdgeCode* codes_;
};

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
  std::array<HeldRows, Enhance::kMaxPasses> passes_{};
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
inline EdgeCode encode_row(const float* edges, float scale, int width, EdgeCode* codes) {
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
  EdgeReader(const Tile& tile, Inputs inputs, int margin) : tile_(tile), margin_(margin) {
    for (const Input& input : inputs) {
      auto& reader = readers_[input_count_++].emplace(tile, input.plane, margin + 1, 3);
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
  std::array<std::optional<PlanarReader<Sample>>, kMaxInputs> readers_;
};

/// Fills the tile's part of the map, and returns its highest code.
template <typename Sample>
EdgeCode map_edges(const Enhance& op, Inputs inputs, const Tile& tile, const EdgeMap& map) {
  const int margin = op.passes;
  EdgeReader<Sample> reader(tile, inputs, margin);
  Spreader spreader(op.passes, tile.width + 2 * margin, tile.scratch);

  const float* edges = nullptr;
  const auto enter = [&](int y) {
    reader.read(y, spreader.input());
    edges = spreader.advance() + margin;
  };
  EdgeCode highest = 0;
  slide_down(tile, margin, enter, [&](int y) {
    prefetch_bytes(map.at(tile.left, upcoming_y(y, tile)), tile.width * sizeof(EdgeCode));
    highest = std::max(highest, encode_row(edges, op.edge_scale, tile.width, map.at(tile.left, y)));
  });
  return highest;
}

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
