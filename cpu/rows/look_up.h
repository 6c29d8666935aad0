// SPDX-License-Identifier: LGPL-2.1-or-later
// A table's entries for a row of values. The table has one for every value of their depth, and
// each fits in a result.
#pragma once

#include <algorithm>
#include <cstdint>

namespace cufilters::cpu {

/// It may run on to a whole block.
void look_up(const std::uint16_t* table, const std::uint8_t* values, int count,
             std::uint8_t* results);

template <typename Result>
void look_up(const std::uint16_t* table, const std::uint16_t* values, int count, Result* results) {
  std::transform(values, values + count, results,
                 [=](std::uint16_t value) { return static_cast<Result>(table[value]); });
}

}  // namespace cufilters::cpu
