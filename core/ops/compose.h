// SPDX-License-Identifier: LGPL-2.1-or-later
// The op that makes a plane out of others, sample by sample. It takes apart and puts together the
// planes that no other op can read, so a new format needs no new kernel.
#pragma once

#include <array>
#include <cstdint>
#include <variant>
#include <vector>

#include "core/ops/needs.h"

namespace cufilters {

struct Compose {
  /// For the target's pixel (x, y): the value of sample first + x * step in row y of an input.
  /// A sample or row past the input's end is its last one. `step` is 1 to 4.
  struct Samples {
    int input;
    int first;
    int step;

    bool operator==(const Samples&) const = default;
  };

  struct Constant {
    int value;
  };

  struct Move {
    Samples from;
  };

  /// With sum = the sum of weight * value, the result is (sum + half) >> kLumaBits, or if it
  /// rescales floor(clamp(float(sum) * gain + bias, 0, the target's max_value())).
  struct Luma {
    std::array<Samples, 3> from;
    std::array<int, 3> weights;
    bool rescales;
    float gain;
    float bias;
  };

  /// (The table's entries for four values + 2) >> 2. Those are of a sample and the next one if
  /// `pools_x`, in rows 2y and 2y + 1 if `pools_y`; along any other axis, the same one twice.
  struct Lookup {
    Samples from;
    bool pools_x;
    bool pools_y;
    std::vector<std::uint16_t> table;  // has an entry for every value of the input's depth
  };

  using Recipe = std::variant<Constant, Move, Luma, Lookup>;

  std::vector<Recipe> channels;  // one for each of the target's

  static Needs needs() { return {}; }
};

}  // namespace cufilters
