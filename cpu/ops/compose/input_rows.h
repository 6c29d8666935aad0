// SPDX-License-Identifier: LGPL-2.1-or-later
// What the recipes of Compose read.
#pragma once

#include <algorithm>
#include <array>

#include "core/ops/compose.h"
#include "core/ops/pass.h"
#include "cpu/rows/row_ring.h"
#include "cpu/rows/sample_run.h"
#include "cpu/rows/samples.h"

namespace cufilters::cpu {

/// Gives samples of the inputs as rows, with a value for each pixel of a tile. Samples that lie
/// interleaved are taken apart once for all who ask.
template <typename Value>
class InputRows {
 public:
  InputRows(Inputs inputs, const Tile& tile)
      : inputs_(inputs),
        tile_(tile),
        pitch_(round_up(tile.width, kBlock)),
        staging_(take_row<Value>(tile.scratch, kMaxChannels * pitch_)) {}

  /// The row lasts until release_all(), and can be read up to a whole block.
  const Value* read(Compose::Samples samples, int y) {
    const int channel = samples.first % samples.step;
    samples.first -= channel;
    const auto end = held_.begin() + held_count_;
    const auto found = std::find_if(held_.begin(), end, [&](const Group& group) {
      return group.samples == samples && group.y == y;
    });
    if (found == end) fetch(samples, y, held_[held_count_++]);
    return found->rows + channel * pitch_;
  }

  /// The pixels that have those samples, as they lie. They last until the next call of any method.
  const Value* read_interleaved(Compose::Samples samples, int y) {
    return values_of({inputs_[samples.input], y, tile_.left * samples.step, pitch_ * samples.step},
                     staging_);
  }

  void release_all() { held_count_ = 0; }

 private:
  /// `samples`, and those that lie between them, each as a row.
  struct Group {
    Compose::Samples samples;
    int y;
    const Value* rows;
    Value* storage;
  };

  void fetch(Compose::Samples samples, int y, Group& group) {
    if (group.storage == nullptr) {
      group.storage = take_row<Value>(tile_.scratch, kMaxChannels * pitch_);
    }
    group.samples = samples;
    group.y = y;
    const SampleRun run{inputs_[samples.input], y, samples.first + tile_.left * samples.step,
                        pitch_ * samples.step};
    if (samples.step == 1) {
      group.rows = values_of(run, group.storage);
    } else {
      split_channels(values_of(run, staging_), tile_.width, samples.step, group.storage, pitch_);
      group.rows = group.storage;
    }
  }

  static constexpr int kMostRowsOfARecipe = 4;

  Inputs inputs_;
  const Tile& tile_;
  int pitch_;
  Value* staging_;
  std::array<Group, kMaxChannels * kMostRowsOfARecipe> held_{};
  int held_count_ = 0;
};

}  // namespace cufilters::cpu
