// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/rows/luma.h"

#include <cstddef>

#include "core/ops/luma.h"

#define HWY_TARGET_INCLUDE "cpu/rows/luma.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/pairs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

constexpr int kHalf = 1 << (kLumaBits - 1);

template <typename Sample>
HWY_INLINE Vector<std::int32_t> sum_at(const LumaTerms<Sample>& terms, int x) {
  auto sum = splat(0);
  for (std::size_t term = 0; term < terms.rows.size(); ++term) {
    if (terms.weights[term] == 0) continue;
    sum += splat(terms.weights[term]) * load_as<std::int32_t>(terms.rows[term] + x);
  }
  return sum;
}

HWY_INLINE Pairs negated_pair(int first, int second) {
  return pair_up(splat<std::int16_t>(-first), splat<std::int16_t>(-second));
}

void round_bytes(LumaTerms<std::uint8_t> terms, int width, std::uint8_t* luma) {
  // A weight can be 1 << 15, which fits a lane only as its negative.
  Pairs first_weights = negated_pair(terms.weights[0], terms.weights[1]);
  Pairs last_weights = negated_pair(terms.weights[2], 0);
  for (int x = 0; x < width; x += kLanes<std::int16_t>) {
    const Shorts last = load_as<std::int16_t>(terms.rows[2] + x);
    Pairs first =
        pair_up(load_as<std::int16_t>(terms.rows[0] + x), load_as<std::int16_t>(terms.rows[1] + x));
    Sums sums = add_products(splat_sums(0), first, first_weights);
    sums = add_products(sums, pair_up(last, last), last_weights);
    for (auto& part : sums) part = hn::ShiftRight<kLumaBits>(splat(kHalf) - part);
    store(narrow(sums), luma + x);
  }
}

void round_words(LumaTerms<std::uint16_t> terms, int width, std::uint16_t* luma) {
  for (int x = 0; x < width; x += kLanes<std::int32_t>) {
    store(hn::ShiftRight<kLumaBits>(sum_at(terms, x) + splat(kHalf)), luma + x);
  }
}

template <typename Sample>
void rescale(LumaTerms<Sample> terms, Rescaling to, int width, Sample* luma) {
  const auto max_value = splat<float>(to.max_value);
  for (int x = 0; x < width; x += kLanes<float>) {
    store_clamped(to_float(sum_at(terms, x)) * splat(to.gain) + splat(to.bias), max_value,
                  luma + x);
  }
}

constexpr auto& kRescale8 = rescale<std::uint8_t>;
constexpr auto& kRescale16 = rescale<std::uint16_t>;

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cufilters::cpu {

HWY_EXPORT(round_bytes);
HWY_EXPORT(round_words);
HWY_EXPORT(kRescale8);
HWY_EXPORT(kRescale16);

void round_luma(const LumaTerms<std::uint8_t>& terms, int width, std::uint8_t* luma) {
  HWY_DYNAMIC_DISPATCH(round_bytes)(terms, width, luma);
}

void round_luma(const LumaTerms<std::uint16_t>& terms, int width, std::uint16_t* luma) {
  HWY_DYNAMIC_DISPATCH(round_words)(terms, width, luma);
}

void rescale_luma(const LumaTerms<std::uint8_t>& terms, Rescaling to, int width,
                  std::uint8_t* luma) {
  HWY_DYNAMIC_DISPATCH(kRescale8)(terms, to, width, luma);
}

void rescale_luma(const LumaTerms<std::uint16_t>& terms, Rescaling to, int width,
                  std::uint16_t* luma) {
  HWY_DYNAMIC_DISPATCH(kRescale16)(terms, to, width, luma);
}

}  // namespace cufilters::cpu
#endif
