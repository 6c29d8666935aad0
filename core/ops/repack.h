// SPDX-License-Identifier: LGPL-2.1-or-later
// The ops between a plane of packed words and the planes of its twin. They work through the words.
// The twin's planes are the executor's own, so their rows are aligned and padded.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "core/frame/packing.h"
#include "core/ops/needs.h"

namespace cufilters {

/// A sample is its stored value times step().
struct Unpack {
  const Packing* packing;

  static Needs needs() { return {}; }
};

/// A stored value is (sample * mask() + 512) >> kPackedDepth if step() is more than 1, and else the
/// sample. Spare bits are 0, and so are the samples of the last group that lie past the row's end.
struct Pack {
  const Packing* packing;

  static Needs needs() { return {}; }
};

/// Calls visit(index) with each index below Count, as a constant.
template <int Count, typename Visit>
constexpr void for_each_constant(const Visit& visit) {
  [&]<int... Index>(std::integer_sequence<int, Index...>) {
    (visit(std::integral_constant<int, Index>{}), ...);
  }
  (std::make_integer_sequence<int, Count>{});
}

/// Calls visit(row) with the packing's index in kPackings, as a constant.
template <typename Visit>
void with_packing(const Packing* packing, const Visit& visit) {
  for_each_constant<kPackings.size()>([&](auto row) {
    if (packing == &kPackings[row]) visit(row);
  });
}

}  // namespace cufilters
