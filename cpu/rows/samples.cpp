// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/rows/samples.h"

#define HWY_TARGET_INCLUDE "cpu/rows/samples.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/simd-inl.h"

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

template <typename T>
void split(const T* pixels, int width, int channels, T* rows, int pitch) {
  const Full<T> d;
  for (int x = 0; x < width; x += kLanes<T>) {
    Vector<T> parts[kMaxChannels];
    if (channels == 2) {
      hn::LoadInterleaved2(d, pixels + 2 * x, parts[0], parts[1]);
    } else if (channels == 3) {
      hn::LoadInterleaved3(d, pixels + 3 * x, parts[0], parts[1], parts[2]);
      store(parts[2], rows + 2 * pitch + x);
    } else {
      hn::LoadInterleaved4(d, pixels + 4 * x, parts[0], parts[1], parts[2], parts[3]);
      store(parts[2], rows + 2 * pitch + x);
      store(parts[3], rows + 3 * pitch + x);
    }
    store(parts[0], rows + x);
    store(parts[1], rows + pitch + x);
  }
}

template <typename T>
void join(ChannelRows<T> rows, int width, int channels, T* pixels) {
  const Full<T> d;
  for (int x = 0; x < width; x += kLanes<T>) {
    const auto first = load(rows[0] + x);
    const auto second = load(rows[1] + x);
    if (channels == 2) {
      hn::StoreInterleaved2(first, second, d, pixels + 2 * x);
    } else if (channels == 3) {
      hn::StoreInterleaved3(first, second, load(rows[2] + x), d, pixels + 3 * x);
    } else {
      hn::StoreInterleaved4(first, second, load(rows[2] + x), load(rows[3] + x), d, pixels + 4 * x);
    }
  }
}

constexpr auto& kSplit8 = split<std::uint8_t>;
constexpr auto& kSplit16 = split<std::uint16_t>;
constexpr auto& kJoin8 = join<std::uint8_t>;
constexpr auto& kJoin16 = join<std::uint16_t>;

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cufilters::cpu {

HWY_EXPORT(extract_bits);
HWY_EXPORT(shift_up);
HWY_EXPORT(swap_bytes);
HWY_EXPORT(merge_bytes);
HWY_EXPORT(kSplit8);
HWY_EXPORT(kSplit16);
HWY_EXPORT(kJoin8);
HWY_EXPORT(kJoin16);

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

void split_channels(const std::uint8_t* pixels, int width, int channels, std::uint8_t* rows,
                    int pitch) {
  HWY_DYNAMIC_DISPATCH(kSplit8)(pixels, width, channels, rows, pitch);
}

void split_channels(const std::uint16_t* pixels, int width, int channels, std::uint16_t* rows,
                    int pitch) {
  HWY_DYNAMIC_DISPATCH(kSplit16)(pixels, width, channels, rows, pitch);
}

void join_channels(ChannelRows<std::uint8_t> rows, int width, int channels, std::uint8_t* pixels) {
  HWY_DYNAMIC_DISPATCH(kJoin8)(rows, width, channels, pixels);
}

void join_channels(ChannelRows<std::uint16_t> rows, int width, int channels,
                   std::uint16_t* pixels) {
  HWY_DYNAMIC_DISPATCH(kJoin16)(rows, width, channels, pixels);
}

}  // namespace cufilters::cpu
#endif
