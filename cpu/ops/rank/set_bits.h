// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <cstdint>

#include <hwy/base.h>

namespace cufilters::cpu {

/// For each byte, where its set bits are.
inline constexpr auto kSetBitsOfByte = [] {
  std::array<std::array<std::uint8_t, 8>, 256> positions{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0, found = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) positions[byte][found++] = bit;
    }
  }
  return positions;
}();

/// The position of the set bit that has n others below it. There must be one.
HWY_INLINE unsigned nth_set_bit(std::uint64_t bits, unsigned n) {
  constexpr std::uint64_t kBytes = 0x0101010101010101;
  std::uint64_t counts = bits - (bits >> 1 & 0x55 * kBytes);
  counts = (counts & 0x33 * kBytes) + (counts >> 2 & 0x33 * kBytes);
  // Each byte counts the bits up to its own end.
  counts = ((counts + (counts >> 4)) & 0x0F * kBytes) * kBytes;
  const std::uint64_t beyond_n = (counts + (0x7F - n) * kBytes) & 0x80 * kBytes;
  const unsigned first = hwy::Num0BitsBelowLS1Bit_Nonzero64(beyond_n) - 7;
  return first + kSetBitsOfByte[bits >> first & 0xFF][n - (counts << 8 >> first & 0xFF)];
}

}  // namespace cufilters::cpu
