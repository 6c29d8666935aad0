// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstdint>

#include "core/ops/pass.h"
#include "cpu/runtime/scratch.h"

namespace cufilters::cpu {

/// Spreads the strong pixels of a bit plane over the weak ones, 64 at a time.
class Hysteresis {
 public:
  using Bits = std::uint64_t;

  Hysteresis(const Input& weak, const Input& strong, Scratch& scratch)
      : words_(weak.format.width / 2),
        pitch_(words_ + 1),
        // Zeros lie all round the plane.
        size_(pitch_ * (weak.format.height + 2) + 2),
        edges_(scratch.take<Bits>(size_)),
        waiting_(scratch.take<Bits>(size_)),
        is_listed_(scratch.take<bool>(size_)),
        list_(scratch.take_stale<int>(size_)) {
    for (int y = 0; y < weak.format.height; ++y) {
      for (int x = 0; x < words_; ++x) {
        edges_[start_of(y) + x] = strong.values<Bits>(y)[x];
        waiting_[start_of(y) + x] = weak.values<Bits>(y)[x] & ~strong.values<Bits>(y)[x];
      }
    }
    for (int sweep = start_of(0); sweep < start_of(weak.format.height); ++sweep) {
      if (waiting_[sweep] == 0) continue;
      grow(sweep, sweep);
      while (listed_ > 0) {
        const int word = list_[--listed_];
        is_listed_[word] = false;
        grow(word, sweep);
      }
    }
  }

  const Bits* row(int y) const { return edges_ + start_of(y); }

 private:
  static constexpr int kLast = 63;

  int start_of(int y) const { return pitch_ * (y + 1) + 1; }

  /// The runs of `within` that hold a seed.
  static Bits filled(Bits seeds, Bits within) {
    Bits upwards = within;
    Bits downwards = within;
    for (int step = 1; step <= kLast; step *= 2) {
      seeds |= (seeds << step & upwards) | (seeds >> step & downwards);
      upwards &= upwards << step;
      downwards &= downwards >> step;
    }
    return seeds;
  }

  /// The words after `sweep` will have their turn anyway.
  void grow(int word, int sweep) {
    const auto column = [&](int at) {
      return edges_[at - pitch_] | edges_[at] | edges_[at + pitch_];
    };
    const Bits own = column(word);
    const Bits near =
        own | own << 1 | own >> 1 | column(word - 1) >> kLast | column(word + 1) << kLast;
    if ((near & waiting_[word]) == 0) return;
    const Bits added = filled(near & waiting_[word], waiting_[word]);
    edges_[word] |= added;
    waiting_[word] &= ~added;

    const auto offer = [&](int to, Bits reach) {
      if ((reach & waiting_[to]) == 0 || to > sweep || is_listed_[to]) return;
      is_listed_[to] = true;
      list_[listed_++] = to;
    };
    for (const int at : {word - pitch_, word, word + pitch_}) {
      offer(at - 1, added << kLast);
      offer(at, added | added << 1 | added >> 1);
      offer(at + 1, added >> kLast);
    }
  }

  int words_;
  int pitch_;
  int size_;
  Bits* edges_;
  Bits* waiting_;  // weak, and not yet an edge
  bool* is_listed_;
  int* list_;  // of words to visit again
  int listed_ = 0;
};

}  // namespace cufilters::cpu
