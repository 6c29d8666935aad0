// SPDX-License-Identifier: LGPL-2.1-or-later
// Powers in plain float operations. Each back end's library rounds its own differently.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace cufilters {

constexpr int kMantissaBits = 23;
/// Added to a small float, it leaves the nearest whole number in the low bits.
constexpr float kRoundsToWhole = 0x1.8p23F;

/// 2^f for f from -1/2 to 1/2, to 2 parts in 10^7. The constant term comes last.
constexpr std::array<float, 7> exp2_series() {
  return {1.5403530e-4F, 1.3333558e-3F, 9.6181291e-3F, 5.5504109e-2F, 0.24022651F, 0.69314718F, 1};
}

/// Of a positive, normal value.
constexpr float binary_logarithm(float value) {
  constexpr std::int32_t kRootOfHalf = 0x3F3504F3;
  const auto bits = std::bit_cast<std::int32_t>(value);
  const std::int32_t exponent = (bits - kRootOfHalf) >> kMantissaBits;
  const auto mantissa = std::bit_cast<float>(bits - exponent * (1 << kMantissaBits));
  const float s = (mantissa - 1) / (mantissa + 1);  // the series of 2 artanh(s) / ln 2 follows
  const float t = s * s;
  return static_cast<float>(exponent) +
         s * (2.8853901F + t * (0.96179669F + t * (0.57707802F + t * 0.42194F)));
}

/// For a base from 0 to 1 and a positive exponent. It is within 10^-6.
constexpr float power(float base, float exponent) {
  constexpr float kLeastNormal = 0x1p-126F;
  constexpr float kNegligible = -60;
  const float logarithm = binary_logarithm(base < kLeastNormal ? 1 : base) * exponent;
  const float rounded = logarithm + kRoundsToWhole;
  const float fraction = logarithm - (rounded - kRoundsToWhole);
  float sum = 0;
  for (const float coefficient : exp2_series()) sum = sum * fraction + coefficient;
  const auto result = std::bit_cast<float>(
      std::bit_cast<std::uint32_t>(sum) + (std::bit_cast<std::uint32_t>(rounded) << kMantissaBits));
  return base < kLeastNormal || logarithm < kNegligible ? 0 : result;
}

}  // namespace cufilters
