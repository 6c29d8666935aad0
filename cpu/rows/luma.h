// SPDX-License-Identifier: LGPL-2.1-or-later
// Rows of luma from rows of red, green and blue. Each function may run on to a whole block, and
// write over one of the rows that it reads.
#pragma once

#include <array>
#include <cstdint>

namespace cufilters::cpu {

template <typename Sample>
struct LumaTerms {
  std::array<const Sample*, 3> rows;
  std::array<int, 3> weights;
};

/// (sum + half) >> kLumaBits
void round_luma(const LumaTerms<std::uint8_t>& terms, int width, std::uint8_t* luma);
void round_luma(const LumaTerms<std::uint16_t>& terms, int width, std::uint16_t* luma);

/// The same, from a row of whole blocks of pixels of three bytes.
void round_luma_of_pixels(const std::uint8_t* pixels, const std::array<int, 3>& weights, int width,
                          std::uint8_t* luma);

struct Rescaling {
  float gain;
  float bias;
  int max_value;
};

/// floor(clamp(float(sum) * gain + bias, 0, max_value))
void rescale_luma(const LumaTerms<std::uint8_t>& terms, Rescaling to, int width,
                  std::uint8_t* luma);
void rescale_luma(const LumaTerms<std::uint16_t>& terms, Rescaling to, int width,
                  std::uint16_t* luma);

}  // namespace cufilters::cpu
