// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/clahe.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "cpu/rows/filter_rows.h"
#include "cpu/rows/histogram.h"
#include "cpu/rows/map_rows.h"
#include "cpu/rows/samples.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/clahe.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

using Ints = Vector<std::int32_t>;
using Floats = Vector<float>;

/// Where a tile of the driver's lies among the cells. Columns past its end repeat the last.
struct CellColumns {
  CellColumns(const TileAxis& axis, const Tile& tile)
      : firsts(take_row<std::int32_t>(tile.scratch, tile.width)),
        weights(take_row<float>(tile.scratch, tile.width)),
        fixed_weights(take_row<std::int32_t>(tile.scratch, tile.width)) {
    for (int x = 0; x < tile.padded_samples(); ++x) {
      const TileAxis::Place place = axis.place(tile.left + std::min(x, tile.width - 1));
      firsts[x] = place.cell * kBuckets;
      weights[x] = place.weight;
      fixed_weights[x] = static_cast<std::int32_t>(place.fixed_weight());
    }
  }

  std::int32_t* firsts;  // of the cell's corners, in their row
  float* weights;
  std::int32_t* fixed_weights;
};

void blend_bytes(const std::int32_t* corners, const std::int32_t* across, std::uint32_t down,
                 int black, int width, std::uint8_t* results) {
  constexpr int kBits = TileAxis::kWeightBits;
  const auto byte = splat(0xFF);
  const auto lower_weight = splat(static_cast<std::int32_t>(down));
  // The sums take all 32 bits, and wrap as unsigned ones do.
  const auto base = splat(static_cast<std::int32_t>((2U * black + 1) << (2 * kBits - 1)));
  for (int x = 0; x < width; x += kLanes<std::int32_t>) {
    const Ints four = load(corners + x);
    const Ints weight = load(across + x);
    const Ints upper_left = four & byte;
    const Ints lower_left = hn::ShiftRight<16>(four) & byte;
    const Ints upper =
        hn::ShiftLeft<kBits>(upper_left) + ((hn::ShiftRight<8>(four) & byte) - upper_left) * weight;
    const Ints lower = hn::ShiftLeft<kBits>(lower_left) +
                       ((hn::ShiftRight<24>(four) & byte) - lower_left) * weight;
    const Ints sum = hn::ShiftLeft<kBits>(upper) + (lower - upper) * lower_weight + base;
    store(hn::ShiftRight<2 * kBits>(sum) & byte, results + x);
  }
}

void equalize_tile(std::uint8_t /*sample*/, const Equalize& op, const Tile& tile) {
  const CellColumns columns(op.grid.x, tile);
  auto* found = take_row<std::int32_t>(tile.scratch, tile.width);
  map_rows<std::uint8_t>(tile, [&](const std::uint8_t* values, std::uint8_t* results, int y) {
    const TileAxis::Place row = op.grid.y.place(y);
    const auto* corners = tile.pass.inputs[1].values<std::int32_t>(row.cell);
    const int width = tile.width;
    for (int x = 0; x < width;) {
      const std::int32_t* cell = corners + columns.firsts[x];
      const int next_cell = columns.firsts[x] / kBuckets + 1;
      const int end = std::min(width, op.grid.x.start_of(next_cell) - tile.left);
      HWY_UNROLL(4)
      for (; x < end; ++x) found[x] = cell[values[x]];
    }
    blend_bytes(found, columns.fixed_weights, row.fixed_weight(), op.bins.black(), width, results);
  });
}

/// Equalize::deep_level(), from each pixel's corners at two bins: four words of two corners.
void blend_deep(const std::int32_t* corners, const float* fractions, const float* across,
                float down, int black, int width, std::uint16_t* results) {
  const auto mixed = [](Floats from, Floats to, Floats weight)
                         HWY_ATTR { return from + (to - from) * weight; };
  const auto half = splat(0xFFFF);
  for (int x = 0; x < width; x += kLanes<float>) {
    std::array<Ints, 4> words;
    hn::LoadInterleaved4(Full<std::int32_t>(), corners + 4 * x, words[0], words[1], words[2],
                         words[3]);
    std::array<Floats, 2> sides;
    for (int side = 0; side < 2; ++side) {
      const Ints below = words[side];
      const Ints above = words[2 + side];
      const Floats fraction = load(fractions + x);
      sides[side] = mixed(mixed(to_float(below & half), to_float(above & half), fraction),
                          mixed(to_float(hn::ShiftRight<16>(below) & half),
                                to_float(hn::ShiftRight<16>(above) & half), fraction),
                          load(across + x));
    }
    const Floats level =
        mixed(sides[0], sides[1], splat(down)) + splat(static_cast<float>(black) + 0.5F);
    store(to_int(level), results + x);
  }
}

/// Bins::position(), with each bin as the index of its first word of corners.
void find_positions(Bins bins, const std::uint16_t* values, const std::int32_t* firsts, int width,
                    std::int32_t* indices, float* fractions) {
  const Ints range = splat(bins.range());
  const Floats inverse_range = splat(bins.inverse_range());
  for (int x = 0; x < width; x += kLanes<float>) {
    const Ints above_black = load_as<std::int32_t>(values + x) - splat(bins.black());
    const Ints whole = hn::Clamp(above_black, splat(0), range) * splat(kBuckets - 1);
    const Ints bin = hn::Min(to_int(to_float(whole) * inverse_range), splat(kBuckets - 2));
    store(hn::ShiftLeft<1>(load(firsts + x) + bin), indices + x);
    store(to_float(whole - bin * range) * inverse_range, fractions + x);
  }
}

void look_up_words(const std::int32_t* corners, const std::int32_t* indices, int width,
                   std::int32_t* found) {
  HWY_UNROLL(4)
  for (std::ptrdiff_t x = 0; x < width; ++x) {
    hwy::CopyBytes<4 * sizeof(*found)>(corners + indices[x], found + 4 * x);
  }
}

void equalize_tile(std::uint16_t /*sample*/, const Equalize& op, const Tile& tile) {
  const CellColumns columns(op.grid.x, tile);
  auto* fractions = take_row<float>(tile.scratch, tile.width);
  auto* indices = take_row<std::int32_t>(tile.scratch, tile.width);
  auto* found = take_row<std::int32_t>(tile.scratch, 4 * tile.padded_samples());
  map_rows<std::uint16_t>(tile, [&](const std::uint16_t* values, std::uint16_t* results, int y) {
    const TileAxis::Place row = op.grid.y.place(y);
    const auto* corners = tile.pass.inputs[1].values<std::int32_t>(row.cell);
    find_positions(op.bins, values, columns.firsts, tile.width, indices, fractions);
    look_up_words(corners, indices, tile.width, found);
    blend_deep(found, fractions, columns.weights, row.weight, op.bins.black(), tile.width, results);
  });
}

void equalize(const Equalize& op, const Pass& pass, Driver& driver) {
  for_each_typed_tile(driver, pass, {},
                      [&](auto sample, const Tile& tile) { equalize_tile(sample, op, tile); });
}

template <typename Sample>
void add_change_in(const Tile& tile) {
  const TileRows<Sample> before(tile, tile.pass.inputs[1]);
  const TileRows<Sample> after(tile, tile.pass.inputs[2]);
  auto* spare_before = take_row<Sample>(tile.scratch, tile.padded_samples());
  auto* spare_after = take_row<Sample>(tile.scratch, tile.padded_samples());
  const auto in_channels = [&](const Sample* luma, Sample* spare) -> const Sample* {
    if (tile.channels() == 1) return luma;
    repeat_in_channels(luma, tile.width, tile.channels(), spare);
    return spare;
  };
  map_rows<Sample>(tile, [&](const Sample* colours, Sample* results, int y) HWY_ATTR {
    const Sample* from = in_channels(before.read(y), spare_before);
    const Sample* to = in_channels(after.read(y), spare_after);
    const auto highest = splat<Sample>(tile.pass.format.max_value());
    for (int i = 0; i < tile.samples(); i += kLanes<Sample>) {
      const auto raised =
          hn::SaturatedAdd(load(colours + i), hn::SaturatedSub(load(to + i), load(from + i)));
      store(hn::SaturatedSub(hn::Min(raised, highest),
                             hn::SaturatedSub(load(from + i), load(to + i))),
            results + i);
    }
  });
}

void add_change(const AddChange& /*op*/, const Pass& pass, Driver& driver) {
  for_each_typed_tile(driver, pass, {}, [&]<typename Sample>(Sample, const Tile& tile) {
    add_change_in<Sample>(tile);
  });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(Equalize, equalize)
CUFILTERS_DISPATCH(AddChange, add_change)

namespace cufilters::cpu {
namespace {

/// Calls visit(values, count) for pieces of the rows of one of the grid's tiles.
template <typename Sample, typename Visit>
void for_each_piece(const TileGrid& grid, int index, const Pass& pass, Scratch& scratch,
                    Visit visit) {
  const PlaneFormat& format = pass.format;
  const int left = index % grid.x.tiles * grid.x.size;
  const int top = index / grid.x.tiles * grid.y.size;
  const int inside = std::clamp(format.width - left, 0, grid.x.size);
  auto* spare = take_row<Sample>(scratch, grid.x.size);
  for (int y = top; y < top + grid.y.size; ++y) {
    const int row = source_index(y, format.height, pass.border);
    const auto read = [&](int x, int count) {
      visit(values_of({pass.inputs[0], row, x, round_up(count, kBlock)}, spare), count);
    };
    if (inside > 0) read(left, inside);
    for (int x = left + inside; x < left + grid.x.size; ++x) {
      read(source_index(x, format.width, pass.border), 1);
    }
  }
}

void count_tile(const CountTiles& op, int index, const Pass& pass, Scratch& scratch) {
  const int across = op.grid.x.tiles;
  auto* counts = pass.outputs[0].values<std::uint32_t>(index / across) + index % across * kBuckets;
  const Bins bins = op.bins;
  if (pass.format.sample_bytes() > 1) {
    return for_each_piece<std::uint16_t>(op.grid, index, pass, scratch,
                                         [&](const std::uint16_t* values, int count) {
                                           for (int x = 0; x < count; ++x)
                                             ++counts[bins.nearest(values[x])];
                                         });
  }
  ByteCounts bytes;
  for_each_piece<std::uint8_t>(
      op.grid, index, pass, scratch,
      [&](const std::uint8_t* values, int count) { bytes.add(values, count); });
  for (int value = 0; value < kBuckets; ++value) counts[bins.nearest(value)] += bytes.of(value);
}

template <typename Sample>
void fit_curve(const FitTileCurves& op, int tile_x, int tile_y, const Pass& pass) {
  const int first = tile_x * kBuckets;
  const int* counts = pass.inputs[0].values<int>(tile_y) + first;
  const float* last = pass.has_history ? pass.inputs[1].values<float>(tile_y) + first : nullptr;
  float* curve = pass.outputs[1].values<float>(tile_y) + first;
  int excess = 0;
  for (int bin = 0; bin < kBuckets; ++bin) excess += std::max(counts[bin] - op.limit, 0);
  for (int bin = 0, running = 0; bin < kBuckets; ++bin) {
    running += op.clipped(counts[bin], bin, excess);
    curve[bin] = op.curve_at(running, last != nullptr ? last + bin : nullptr);
  }

  std::array<Sample, kBuckets> levels{};
  for (int index = 0; index < kBuckets; ++index) levels[index] = op.corner_at<Sample>(index, curve);
  op.grid.for_each_corner(tile_x, tile_y, [&](int cell_x, int cell_y, int corner) {
    Sample* cell = pass.outputs[0].values<Sample>(cell_y) + 4 * cell_x * kBuckets;
    for (int index = 0; index < kBuckets; ++index) cell[4 * index + corner] = levels[index];
  });
}

}  // namespace

template <>
void run(const CountTiles& op, const Pass& pass, Driver& driver) {
  driver.for_each_part(op.grid.x.tiles * op.grid.y.tiles,
                       [&](int index, Scratch& scratch) { count_tile(op, index, pass, scratch); });
}

template <>
void run(const FitTileCurves& op, const Pass& pass, Driver& driver) {
  driver.for_each_part(op.grid.y.tiles, [&](int tile_y, Scratch& /*scratch*/) {
    with_sample_type(pass.format, [&]<typename Sample>(Sample) {
      for (int tile_x = 0; tile_x < op.grid.x.tiles; ++tile_x)
        fit_curve<Sample>(op, tile_x, tile_y, pass);
    });
  });
}

}  // namespace cufilters::cpu
#endif
