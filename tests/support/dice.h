// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstddef>
#include <iterator>
#include <random>

namespace cufilters::test {

/// Random choices that, unlike the standard distributions, are the same with every library.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  /// Both ends are included.
  int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
  bool one_in(int count) { return between(1, count) == 1; }
  double up_to(double high) { return high * between(0, 1000) / 1000; }
  /// From 1 to `high`, with small numbers likelier.
  int mostly_small(int high) { return between(1, between(1, high)); }

  template <typename Choices>
  const auto& pick(const Choices& choices) {
    return choices[engine_() % std::size(choices)];
  }

 private:
  std::mt19937 engine_;
};

}  // namespace cufilters::test
