// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/rows/look_up.h"

#include <algorithm>
#include <array>

#define HWY_TARGET_INCLUDE "cpu/rows/look_up.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

using Byte = std::uint8_t;

constexpr int kEntries = 256;

/// The entries for the values' low bits, in a part of the table that has `Size` of them.
template <int Size>
HWY_INLINE Vector<Byte> entries_in(const Byte* part, Vector<Byte> values) {
#if HWY_TARGET == HWY_SCALAR
  return splat(part[hn::GetLane(values)]);
#else
  constexpr int kOneShuffle = 16;
  if constexpr (Size == kOneShuffle) {
    return hn::TableLookupBytes(hn::LoadDup128(Full<Byte>(), part), values & splat<Byte>(Size - 1));
  } else {
    constexpr int kHalf = Size / 2;
    return hn::IfThenElse(hn::TestBit(values, splat<Byte>(kHalf)),
                          entries_in<kHalf>(part + kHalf, values), entries_in<kHalf>(part, values));
  }
#endif
}

void look_up_bytes(const std::uint16_t* table, const Byte* values, int count, Byte* results) {
  alignas(kBlock) std::array<Byte, kEntries> bytes;
  std::copy_n(table, kEntries, bytes.begin());
  for (int i = 0; i < count; i += kLanes<Byte>) {
    store(entries_in<kEntries>(bytes.data(), load(values + i)), results + i);
  }
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cufilters::cpu {

HWY_EXPORT(look_up_bytes);

void look_up(const std::uint16_t* table, const std::uint8_t* values, int count,
             std::uint8_t* results) {
  HWY_DYNAMIC_DISPATCH(look_up_bytes)(table, values, count, results);
}

}  // namespace cufilters::cpu
#endif
