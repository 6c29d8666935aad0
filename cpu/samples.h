// SPDX-License-Identifier: LGPL-2.1-or-later
// Between samples as a plane stores them and plain values. Each function works in place, and may
// run on to a whole block.
#pragma once

#include <cstdint>

#include "core/format.h"

namespace cufilters::cpu {

void to_values(std::uint16_t* samples, int count, const PlaneFormat& format);
void to_stored(std::uint16_t* samples, int count, const PlaneFormat& format);

/// Gives `results` the bits of `originals` wherever `mask` has a one.
void restore_bits(void* results, const void* originals, const void* mask, int bytes);

}  // namespace cufilters::cpu
