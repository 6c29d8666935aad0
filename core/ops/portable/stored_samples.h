// SPDX-License-Identifier: LGPL-2.1-or-later
// Single samples of any plane, for ops that take every format as it is stored.
#pragma once

#include <cstring>

#include "core/ops/portable/portable.h"

namespace cufilters {

/// On the host, a row need not be aligned for its samples.
template <typename Sample>
CUFILTERS_PORTABLE Sample load_sample(const std::uint8_t* row, int index) {
#ifdef __CUDACC__
  return reinterpret_cast<const Sample*>(row)[index];
#else
  Sample sample;
  std::memcpy(&sample, row + index * sizeof(Sample), sizeof(Sample));
  return sample;
#endif
}

template <typename Sample>
CUFILTERS_PORTABLE void store_sample(std::uint8_t* row, int index, Sample sample) {
#ifdef __CUDACC__
  reinterpret_cast<Sample*>(row)[index] = sample;
#else
  std::memcpy(row + index * sizeof(Sample), &sample, sizeof(Sample));
#endif
}

CUFILTERS_PORTABLE std::uint32_t in_byte_order(std::uint32_t bits, const PlaneFormat& format) {
  return format.big_endian ? (bits >> 8 | bits << 8) & 0xFFFF : bits;
}

template <typename Sample>
CUFILTERS_PORTABLE std::uint32_t value_of(Sample stored, const PlaneFormat& format) {
  if constexpr (sizeof(Sample) == 1) return stored;
  return in_byte_order(stored, format) >> format.shift & format.max_value();
}

template <typename Sample>
CUFILTERS_PORTABLE Sample as_stored(std::uint32_t value, const PlaneFormat& format) {
  return sizeof(Sample) == 1 ? value : in_byte_order(value << format.shift, format);
}

template <typename Sample>
CUFILTERS_PORTABLE std::uint32_t load_value(const std::uint8_t* row, int index,
                                            const PlaneFormat& format) {
  return value_of(load_sample<Sample>(row, index), format);
}

template <typename Sample>
CUFILTERS_PORTABLE void store_value(std::uint8_t* row, int index, const PlaneFormat& format,
                                    std::uint32_t value) {
  store_sample(row, index, as_stored<Sample>(value, format));
}

}  // namespace cufilters
