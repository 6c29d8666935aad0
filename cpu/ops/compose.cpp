// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <array>
#include <cstdint>
#include <variant>

#include "core/ops/compose.h"
#include "cpu/ops/compose/input_rows.h"
#include "cpu/rows/look_up.h"
#include "cpu/rows/luma.h"
#include "cpu/rows/row_writer.h"
#include "cpu/rows/samples.h"
#include "cpu/runtime/kernel.h"

namespace cufilters::cpu {
namespace {

/// Makes a tile's rows as values of a type that holds those of the inputs and of the target.
template <typename Value>
class Composer {
 public:
  Composer(const Compose& op, Inputs inputs, const Tile& tile)
      : op_(op), tile_(tile), inputs_(inputs, tile) {
    for (Value*& spare : spares_) spare = take_row<Value>(tile.scratch, tile.width);
    for (Value*& entries : pooled_) entries = take_row<Value>(tile.scratch, tile.width);
  }

  void make_row(int y, Value* pixels) {
    inputs_.release_all();
    if (tile_.channels() == 1) {
      const Value* row = channel_row(0, y, pixels);
      if (row != pixels) std::copy_n(row, tile_.width, pixels);
      return;
    }
    ChannelRows<Value> rows{};
    for (int channel = 0; channel < tile_.channels(); ++channel) {
      rows[channel] = channel_row(channel, y, spares_[channel]);
    }
    join_channels(rows, tile_.width, tile_.channels(), pixels);
  }

 private:
  /// Returns `spare`, unless the values already lie elsewhere.
  const Value* channel_row(int channel, int y, Value* spare) {
    return std::visit([&](const auto& recipe) { return this->follow(recipe, y, spare); },
                      op_.channels[channel]);
  }

  const Value* follow(const Compose::Constant& constant, int /*y*/, Value* spare) const {
    std::fill_n(spare, tile_.width, static_cast<Value>(constant.value));
    return spare;
  }

  const Value* follow(const Compose::Move& move, int y, Value* /*spare*/) {
    return inputs_.read(move.from, y);
  }

  const Value* follow(const Compose::Luma& luma, int y, Value* spare) {
    if constexpr (sizeof(Value) == 1) {
      // Its three terms are then the channels of one input.
      if (luma.from[0].step == 3 && !luma.rescales) {
        std::array<int, 3> weights{};
        for (int term = 0; term < 3; ++term) weights[luma.from[term].first] += luma.weights[term];
        round_luma_of_pixels(inputs_.read_interleaved(luma.from[0], y), weights, tile_.width,
                             spare);
        return spare;
      }
    }
    const LumaTerms<Value> terms{{inputs_.read(luma.from[0], y), inputs_.read(luma.from[1], y),
                                  inputs_.read(luma.from[2], y)},
                                 luma.weights};
    if (luma.rescales) {
      rescale_luma(terms, {luma.gain, luma.bias, tile_.pass.format.max_value()}, tile_.width,
                   spare);
    } else {
      round_luma(terms, tile_.width, spare);
    }
    return spare;
  }

  const Value* follow(const Compose::Lookup& lookup, int y, Value* spare) {
    const std::uint16_t* table = lookup.table.data();
    const int width = tile_.width;
    const int upper = lookup.pools_y ? 2 * y : y;
    if (!lookup.pools_x && !lookup.pools_y) {
      look_up(table, inputs_.read(lookup.from, upper), width, spare);
      return spare;
    }

    const int lower = lookup.pools_y ? upper + 1 : upper;
    Compose::Samples next = lookup.from;
    if (lookup.pools_x) ++next.first;
    const auto [a, b, c, d] = pooled_;
    look_up(table, inputs_.read(lookup.from, upper), width, a);
    look_up(table, inputs_.read(next, upper), width, b);
    look_up(table, inputs_.read(lookup.from, lower), width, c);
    look_up(table, inputs_.read(next, lower), width, d);
    for (int x = 0; x < width; ++x) spare[x] = (a[x] + b[x] + c[x] + d[x] + 2) >> 2;
    return spare;
  }

  const Compose& op_;
  const Tile& tile_;
  InputRows<Value> inputs_;
  std::array<Value*, kMaxChannels> spares_{};
  std::array<Value*, 4> pooled_{};
};

template <typename Value>
void compose_tile(const Compose& op, Inputs inputs, const Tile& tile) {
  Composer<Value> composer(op, inputs, tile);
  RowWriter<Value> writer(tile);
  for (int y = tile.top; y < tile.bottom; ++y) {
    writer.write(y, [&](Value* pixels) { composer.make_row(y, pixels); });
  }
}

/// For an 8-bit target with a deeper input.
void compose_narrowed_tile(const Compose& op, Inputs inputs, const Tile& tile) {
  Composer<std::uint16_t> composer(op, inputs, tile);
  RowWriter<std::uint8_t> writer(tile);
  auto* wide = take_row<std::uint16_t>(tile.scratch, tile.padded_samples());
  for (int y = tile.top; y < tile.bottom; ++y) {
    composer.make_row(y, wide);
    writer.write(y, [&](std::uint8_t* pixels) { std::copy_n(wide, tile.samples(), pixels); });
  }
}

}  // namespace

template <>
void run(const Compose& op, const Pass& pass, Driver& driver) {
  const Inputs inputs = pass.inputs;
  const auto is_deep = [](const Input& input) { return input.format.sample_bytes() == 2; };
  driver.for_each_tile(pass, {}, [&](const Tile& tile) {
    if (pass.format.sample_bytes() == 2) return compose_tile<std::uint16_t>(op, inputs, tile);
    if (std::any_of(inputs.begin(), inputs.end(), is_deep)) {
      return compose_narrowed_tile(op, inputs, tile);
    }
    compose_tile<std::uint8_t>(op, inputs, tile);
  });
}

}  // namespace cufilters::cpu
