// SPDX-License-Identifier: LGPL-2.1-or-later
// Highway, and the few words that all ops add to it. Like every -inl.h file, this one is read once
// for each instruction set, which is what its guard allows. One that a single file includes needs
// none.
//
// Local arrays and structs of vectors are left non-const: GCC 12 keeps const ones on the stack.
#if defined(CUFILTERS_CPU_ROWS_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CUFILTERS_CPU_ROWS_SIMD_INL_H
#undef CUFILTERS_CPU_ROWS_SIMD_INL_H
#else
#define CUFILTERS_CPU_ROWS_SIMD_INL_H
#endif

#include <cmath>
#include <cstdint>
#include <type_traits>

#include <hwy/highway.h>

#include "cpu/runtime/tile.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(HWY_MAX_BYTES <= kBlock);

/// The tag of a whole vector of T.
template <typename T>
using Full = hn::ScalableTag<T>;

template <typename T>
using Vector = hn::Vec<Full<T>>;

template <typename T>
constexpr int kLanes = HWY_LANES(T);

/// A vector of values from a row of the same or a narrower type.
template <typename T, typename Narrow>
HWY_INLINE Vector<T> load_as(const Narrow* from) {
  const Full<T> d;
  if constexpr (std::is_same_v<T, Narrow>) {
    return hn::LoadU(d, from);
  } else {
    return hn::PromoteTo(d, hn::LoadU(hn::Rebind<Narrow, Full<T>>(), from));
  }
}

/// Stores to a row of the lanes' own type or, with saturation, of a narrower one.
template <typename V, typename Narrow>
HWY_INLINE void store(V values, Narrow* to) {
  const hn::Rebind<Narrow, hn::DFromV<V>> d;
  if constexpr (std::is_same_v<hn::TFromV<V>, Narrow>) {
    hn::StoreU(values, d, to);
  } else {
    hn::StoreU(hn::DemoteTo(d, values), d, to);
  }
}

template <typename T>
HWY_INLINE Vector<T> load(const T* from) {
  return load_as<T>(from);
}

/// Left to itself, GCC folds a load into each AVX instruction that uses it, and so repeats it.
template <typename V>
HWY_INLINE V in_register(V values) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  asm("" : "+v"(values.raw));
#endif
  return values;
}

template <typename T>
HWY_INLINE Vector<T> splat(T value) {
  return hn::Set(Full<T>(), value);
}

/// One bit for each lane, the first lane's lowest.
template <typename T>
HWY_INLINE std::uint64_t mask_bits(hn::Mask<Full<T>> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(Full<T>(), mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// a * b + c, rounded once on every instruction set.
#if HWY_NATIVE_FMA
HWY_INLINE Vector<float> fused(Vector<float> a, Vector<float> b, Vector<float> c) {
  return hn::MulAdd(a, b, c);
}
#else
inline HWY_NOINLINE Vector<float> fused(Vector<float> a, Vector<float> b, Vector<float> c) {
  float lanes[3][kLanes<float>];
  store(a, lanes[0]);
  store(b, lanes[1]);
  store(c, lanes[2]);
  for (int i = 0; i < kLanes<float>; ++i) {
    lanes[2][i] = std::fma(lanes[0][i], lanes[1][i], lanes[2][i]);
  }
  return load(lanes[2]);
}
#endif

HWY_INLINE Vector<float> to_float(Vector<std::int32_t> values) {
  return hn::ConvertTo(Full<float>(), values);
}

/// Rounds towards zero. The values are below 2^31, which spares x86 Highway's test for that.
HWY_INLINE Vector<std::int32_t> to_int(Vector<float> values) {
#if !HWY_ARCH_X86 || HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
  return hn::ConvertTo(Full<std::int32_t>(), values);
#elif HWY_TARGET <= HWY_AVX3
  return {_mm512_maskz_cvttps_epi32(0xFFFF, values.raw)};  // unmasked, GCC 12 warns
#elif HWY_TARGET == HWY_AVX2
  return {_mm256_cvttps_epi32(values.raw)};
#else
  return {_mm_cvttps_epi32(values.raw)};
#endif
}

/// Stores floor(clamp(values, 0, max_value)).
template <typename Sample>
HWY_INLINE void store_clamped(Vector<float> values, Vector<float> max_value, Sample* results) {
  store(to_int(hn::Min(values, max_value)), results);  // which saturates at 0
}

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
