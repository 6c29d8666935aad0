// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/rows/luma.h"

#include <cstddef>

#include <algorithm>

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

#if HWY_TARGET == HWY_SCALAR

void round_pixels(const std::uint8_t* pixels, std::array<int, 3> weights, int width,
                  std::uint8_t* luma) {
  for (int x = 0; x < width; ++x, pixels += 3) {
    luma[x] = (weights[0] * pixels[0] + weights[1] * pixels[1] + weights[2] * pixels[2] + kHalf) >>
              kLumaBits;
  }
}

#else

/// Each 128 bits take four pixels, so that shuffles within them can pair the samples up.
void round_pixels(const std::uint8_t* pixels, std::array<int, 3> weights, int width,
                  std::uint8_t* luma) {
  constexpr int kWords = kLanes<std::int32_t>;
  const Full<std::int32_t> words;
  const Full<std::int16_t> shorts;
  const Full<std::uint8_t> bytes;
  const auto order_of = [&](auto index_at) {
    std::array<std::int32_t, kWords> indices{};
    for (int i = 0; i < kWords; ++i) indices[i] = index_at(i);
    return indices;
  };
  const auto spread = order_of([](int i) { return i / 4 * 3 + std::min(i % 4, 2); });
  const auto spread_end =
      order_of([](int i) { return i / 4 * 3 + std::min(i % 4, 2) + kWords / 4; });
  const auto gathered = order_of([](int i) { return i % (kWords / 4) * 4 + i / (kWords / 4); });
  const auto from_start = hn::SetTableIndices(words, spread.data());
  const auto from_end = hn::SetTableIndices(words, spread_end.data());
  const auto in_order = hn::SetTableIndices(words, gathered.data());
  // An index with its top bit set gives 0.
  alignas(16) static constexpr std::array<std::uint8_t, 16> kFirstTwo{
      0, 128, 1, 128, 3, 128, 4, 128, 6, 128, 7, 128, 9, 128, 10, 128};
  alignas(16) static constexpr std::array<std::uint8_t, 16> kThird{
      2, 128, 128, 128, 5, 128, 128, 128, 8, 128, 128, 128, 11, 128, 128, 128};
  const auto first_two = hn::LoadDup128(bytes, kFirstTwo.data());
  const auto third = hn::LoadDup128(bytes, kThird.data());
  const Shorts first_weights = negated_pair(weights[0], weights[1])[0];
  const Shorts third_weight = negated_pair(weights[2], 0)[0];

  for (int x = 0; x < width; x += 4 * kWords, pixels += 12 * kWords) {
    std::array<Vector<std::int32_t>, 4> sums;
#pragma GCC unroll 4
    for (int part = 0; part < 4; ++part) {
      // The last load ends with the pixels.
      const auto loaded = hn::BitCast(words, load(pixels + (part < 3 ? 3 * part : 8) * kWords));
      const auto own =
          hn::BitCast(bytes, hn::TableLookupLanes(loaded, part < 3 ? from_start : from_end));
      const auto negated =
          neighbour_products(hn::BitCast(shorts, hn::TableLookupBytesOr0(own, first_two)),
                             first_weights) +
          neighbour_products(hn::BitCast(shorts, hn::TableLookupBytesOr0(own, third)),
                             third_weight);
      sums[part] = hn::ShiftRight<kLumaBits>(splat(kHalf) - negated);
    }
    // Each 128 bits then have four pixels of each part.
    const auto mixed = sums[0] | hn::ShiftLeft<8>(sums[1]) | hn::ShiftLeft<16>(sums[2]) |
                       hn::ShiftLeft<24>(sums[3]);
    alignas(16) static constexpr std::array<std::uint8_t, 16> kByPart{0, 4, 8,  12, 1, 5, 9,  13,
                                                                      2, 6, 10, 14, 3, 7, 11, 15};
    const auto by_part =
        hn::TableLookupBytes(hn::BitCast(bytes, mixed), hn::LoadDup128(bytes, kByPart.data()));
    store(hn::BitCast(bytes, hn::TableLookupLanes(hn::BitCast(words, by_part), in_order)),
          luma + x);
  }
}

#endif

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
HWY_EXPORT(round_pixels);
HWY_EXPORT(round_words);
HWY_EXPORT(kRescale8);
HWY_EXPORT(kRescale16);

void round_luma(const LumaTerms<std::uint8_t>& terms, int width, std::uint8_t* luma) {
  HWY_DYNAMIC_DISPATCH(round_bytes)(terms, width, luma);
}

void round_luma(const LumaTerms<std::uint16_t>& terms, int width, std::uint16_t* luma) {
  HWY_DYNAMIC_DISPATCH(round_words)(terms, width, luma);
}

void round_luma_of_pixels(const std::uint8_t* pixels, const std::array<int, 3>& weights, int width,
                          std::uint8_t* luma) {
  HWY_DYNAMIC_DISPATCH(round_pixels)(pixels, weights, width, luma);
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
