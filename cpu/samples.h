// SPDX-License-Identifier: LGPL-2.1-or-later
// Between samples as a plane stores them and plain values.
#pragma once

#include <cstdint>

#include "core/format.h"

namespace cufilters::cpu {

/// These two work in place, and may run on to a whole block.
void to_values(std::uint16_t* samples, int count, const PlaneFormat& format);
void to_stored(std::uint16_t* samples, int count, const PlaneFormat& format);

/// Writes the bits of `originals` where `mask` has a one, and those of `results` elsewhere. It
/// touches nothing past `bytes`.
void merge_bits(const void* results, const void* originals, const void* mask, int bytes,
                void* merged);

}  // namespace cufilters::cpu
