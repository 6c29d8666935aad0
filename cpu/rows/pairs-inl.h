// SPDX-License-Identifier: LGPL-2.1-or-later
// Sums of products of 16-bit lanes, two products to an instruction.
#if defined(CUFILTERS_CPU_ROWS_PAIRS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CUFILTERS_CPU_ROWS_PAIRS_INL_H
#undef CUFILTERS_CPU_ROWS_PAIRS_INL_H
#else
#define CUFILTERS_CPU_ROWS_PAIRS_INL_H
#endif

#include <array>
#include <cstdint>

#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

using Shorts = Vector<std::int16_t>;

#if HWY_TARGET == HWY_SCALAR

using Pairs = std::array<Shorts, 2>;
using Sums = std::array<Vector<std::int32_t>, 1>;

HWY_INLINE Pairs pair_up(Shorts first, Shorts second) {
  return {first, second};
}

HWY_INLINE Pairs splat_pair(const std::int16_t* pair) {
  return {splat(pair[0]), splat(pair[1])};
}

HWY_INLINE Sums splat_sums(std::int32_t value) {
  return {splat(value)};
}

HWY_INLINE Sums add_products(const Sums& sums, const Pairs& a, const Pairs& b) {
  return {sums[0] + splat<std::int32_t>(hn::GetLane(a[0]) * hn::GetLane(b[0]) +
                                        hn::GetLane(a[1]) * hn::GetLane(b[1]))};
}

HWY_INLINE Shorts narrow(const Sums& sums) {
  return hn::DemoteTo(Full<std::int16_t>(), sums[0]);
}

#else

/// Two values for each lane of a Shorts.
using Pairs = std::array<Shorts, 2>;
/// A 32-bit value for each lane of a Shorts, in an order that only narrow() knows.
using Sums = std::array<Vector<std::int32_t>, 2>;

HWY_INLINE Pairs pair_up(Shorts first, Shorts second) {
  const Full<std::int16_t> d;
  return {hn::InterleaveLower(d, first, second), hn::InterleaveUpper(d, first, second)};
}

HWY_INLINE Pairs splat_pair(const std::int16_t* pair) {
  std::int32_t both = 0;
  hwy::CopyBytes<sizeof(both)>(pair, &both);
  const Shorts repeated = hn::BitCast(Full<std::int16_t>(), splat(both));
  return {repeated, repeated};
}

HWY_INLINE Sums splat_sums(std::int32_t value) {
  return {splat(value), splat(value)};
}

HWY_INLINE Vector<std::int32_t> neighbour_products(Shorts a, Shorts b) {
  const Full<std::int32_t> d;
  auto rest = hn::Zero(d);
  const auto some = hn::ReorderWidenMulAccumulate(d, a, b, hn::Zero(d), rest);
  return hn::RearrangeToOddPlusEven(some, rest);
}

/// sums + a.first * b.first + a.second * b.second
HWY_INLINE Sums add_products(const Sums& sums, const Pairs& a, const Pairs& b) {
  return {sums[0] + neighbour_products(a[0], b[0]), sums[1] + neighbour_products(a[1], b[1])};
}

/// Saturates. Where vectors have a fixed size, this packs each 128 bits apart, and so undoes the
/// order that pair_up() made.
HWY_INLINE Shorts narrow(const Sums& sums) {
  return hn::ReorderDemote2To(Full<std::int16_t>(), sums[0], sums[1]);
}

#endif

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
