// SPDX-License-Identifier: LGPL-2.1-or-later
// Between samples as a plane stores them and rows of plain values.
#pragma once

#include <array>
#include <cstdint>

#include "core/frame/format.h"

namespace cufilters::cpu {

/// These two work in place, and may run on to a whole block.
void to_values(std::uint16_t* samples, int count, const PlaneFormat& format);
void to_stored(std::uint16_t* samples, int count, const PlaneFormat& format);

/// Writes the bits of `originals` where `mask` has a one, and those of `results` elsewhere. It
/// touches nothing past `bytes`.
void merge_bits(const void* results, const void* originals, const void* mask, int bytes,
                void* merged);

template <typename Sample>
using ChannelRows = std::array<const Sample*, kMaxChannels>;

/// Gives each of 2 to 4 channels a row; these lie `pitch` apart. It may run on to a whole block of
/// pixels, as may the functions below.
void split_channels(const std::uint8_t* pixels, int width, int channels, std::uint8_t* rows,
                    int pitch);
void split_channels(const std::uint16_t* pixels, int width, int channels, std::uint16_t* rows,
                    int pitch);

/// The reverse, from rows that lie anywhere.
void join_channels(ChannelRows<std::uint8_t> rows, int width, int channels, std::uint8_t* pixels);
void join_channels(ChannelRows<std::uint16_t> rows, int width, int channels, std::uint16_t* pixels);

/// Puts each value in all 2 to 4 channels of its pixel.
template <typename Sample>
void repeat_in_channels(const Sample* values, int width, int channels, Sample* pixels) {
  join_channels({values, values, values, values}, width, channels, pixels);
}

}  // namespace cufilters::cpu
