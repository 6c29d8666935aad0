// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/samples.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/samples.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

void extract_bits(std::uint16_t* samples, int count, int shift, std::uint16_t mask) {
  for (int i = 0; i < count; i += kLanes<std::uint16_t>) {
    store(hn::ShiftRightSame(load(samples + i), shift) & splat(mask), samples + i);
  }
}

void shift_up(std::uint16_t* samples, int count, int shift) {
  for (int i = 0; i < count; i += kLanes<std::uint16_t>) {
    store(hn::ShiftLeftSame(load(samples + i), shift), samples + i);
  }
}

void swap_bytes(std::uint16_t* samples, int count) {
  for (int i = 0; i < count; i += kLanes<std::uint16_t>) {
    const auto v = load(samples + i);
    store(hn::ShiftLeft<8>(v) | hn::ShiftRight<8>(v), samples + i);
  }
}

void merge_bytes(const std::uint8_t* results, const std::uint8_t* originals,
                 const std::uint8_t* mask, int count, std::uint8_t* merged) {
  int i = 0;
  for (; i + kLanes<std::uint8_t> <= count; i += kLanes<std::uint8_t>) {
    const auto kept = load(mask + i);
    store(hn::AndNot(kept, load(results + i)) | (kept & load(originals + i)), merged + i);
  }
  for (; i < count; ++i) merged[i] = (~mask[i] & results[i]) | (mask[i] & originals[i]);
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cufilters::cpu {

HWY_EXPORT(extract_bits);
HWY_EXPORT(shift_up);
HWY_EXPORT(swap_bytes);
HWY_EXPORT(merge_bytes);

void to_values(std::uint16_t* samples, int count, const PlaneFormat& format) {
  if (format.big_endian) HWY_DYNAMIC_DISPATCH(swap_bytes)(samples, count);
  if (format.depth == 16) return;
  HWY_DYNAMIC_DISPATCH(extract_bits)(samples, count, format.shift, format.max_value());
}

void to_stored(std::uint16_t* samples, int count, const PlaneFormat& format) {
  if (format.shift != 0) HWY_DYNAMIC_DISPATCH(shift_up)(samples, count, format.shift);
  if (format.big_endian) HWY_DYNAMIC_DISPATCH(swap_bytes)(samples, count);
}

void merge_bits(const void* results, const void* originals, const void* mask, int bytes,
                void* merged) {
  const auto merge = HWY_DYNAMIC_DISPATCH(merge_bytes);
  merge(static_cast<const std::uint8_t*>(results), static_cast<const std::uint8_t*>(originals),
        static_cast<const std::uint8_t*>(mask), bytes, static_cast<std::uint8_t*>(merged));
}

}  // namespace cufilters::cpu
#endif
