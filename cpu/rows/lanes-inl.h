// SPDX-License-Identifier: LGPL-2.1-or-later
// What core/ops/portable needs of the CPU. Its code reads the same for a number and a vector, so
// the vectors here are the compiler's own, which mix with numbers. Highway chooses their width and
// the instruction set. A file includes this once, so it needs no guard.
#include <bit>
#include <cstring>

#include <hwy/highway.h>

#include "core/ops/portable/portable.h"

// Without AVX, a vector of eight is passed in memory. None leaves the file that made it.
#pragma GCC diagnostic ignored "-Wpsabi"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

template <typename Value, int Count>
using LanesOf [[gnu::vector_size(Count * sizeof(Value))]] = Value;

/// `Values` with lanes of another type.
template <typename Value, typename Values>
using Alike = LanesOf<Value, sizeof(Values) / sizeof(int)>;

template <typename Values, typename Limit>
HWY_INLINE Values smaller(Values values, Limit limit) {
  return values < limit ? values : limit;
}

template <typename Values, typename Limit>
HWY_INLINE Values larger(Values values, Limit limit) {
  return values > limit ? values : limit;
}

template <typename Ints>
HWY_INLINE auto to_float(Ints values) {
  if constexpr (std::is_integral_v<Ints>) {
    return static_cast<float>(values);
  } else {
    return __builtin_convertvector(values, Alike<float, Ints>);
  }
}

/// Within 0 and 1.
template <typename Floats>
HWY_INLINE Floats saturated(Floats values) {
  Floats zero{};
  Floats one = zero + 1;
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
  // With limits that it knows, GCC 12 compares and blends in place of one minimum.
  asm("" : "+v"(zero), "+v"(one));
#endif
  return smaller(larger(values, zero), one);
}

template <typename Floats>
HWY_INLINE auto bits_of(Floats values) {
  if constexpr (std::is_floating_point_v<Floats>) {
    return std::bit_cast<int>(values);
  } else {
    return reinterpret_cast<Alike<int, Floats>>(values);
  }
}

template <typename Ints>
HWY_INLINE auto float_of(Ints bits) {
  if constexpr (std::is_integral_v<Ints>) {
    return std::bit_cast<float>(bits);
  } else {
    return reinterpret_cast<Alike<float, Ints>>(bits);
  }
}

template <typename Lanes, typename Value>
HWY_INLINE Lanes load_lanes(const Value* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof(lanes));
  return lanes;
}

template <typename Lanes, typename Value>
HWY_INLINE void store_lanes(Lanes lanes, Value* to) {
  std::memcpy(to, &lanes, sizeof(lanes));
}

#include "core/ops/portable/basics-inl.h"

/// Writes working values to a row of any depth and alignment.
HWY_INLINE void store_narrowed(const int* __restrict values, int count, const PlaneFormat format,
                               std::uint8_t* __restrict row) {
  const auto store = [&]<typename Sample>(Sample) {
    for (int x = 0; x < count; ++x) {
      const auto sample = static_cast<Sample>(narrowed(values[x], format.depth, format.shift));
      store_lanes(sample, row + x * sizeof(Sample));
    }
  };
  format.sample_bytes() == 1 ? store(std::uint8_t{}) : store(std::uint16_t{});
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
