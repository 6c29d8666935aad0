// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/rows/histogram.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace cufilters::cpu {
namespace {

void count_weighted(const Band& band, const Input& weights, std::uint32_t* counts) {
  const int width = band.plane.format.width;
  band.for_each_row<std::uint16_t>([&](const std::uint16_t* values, int y) {
    const auto* weight = weights.values<std::uint16_t>(y);
    for (int x = 0; x < width; ++x) {
      if (weight[x] != 0) ++counts[values[x]];
    }
  });
}

/// Of 16-bit values, or of pairs of bytes.
void count_words(const void* row, int count, std::uint32_t* counts) {
  // A flat run would be a chain of increments, each of which waits for the last.
  constexpr int kRun = 8;
  const auto* bytes = static_cast<const std::uint8_t*>(row);
  const auto at = [&]<typename Word>(Word word, int index) {
    std::memcpy(&word, bytes + 2 * index, sizeof(word));
    return word;
  };
  int x = 0;
  for (; x + kRun <= count; x += kRun) {
    const std::uint64_t first = at(std::uint64_t{}, x);
    const std::uint64_t second = at(std::uint64_t{}, x + kRun / 2);
    if (first == second && first == std::rotl(second, 16)) {
      counts[first & 0xFFFF] += kRun;
      continue;
    }
    for (int index = 0; index < kRun; ++index) ++counts[at(std::uint16_t{}, x + index)];
  }
  for (; x < count; ++x) ++counts[at(std::uint16_t{}, x)];
}

/// To count pairs halves the increments, and pays where there are many more than kinds of pair.
void count_byte_pairs(const Band& band, std::uint32_t* counts) {
  const int width = band.plane.format.width;
  auto* pairs = band.scratch.take<std::uint32_t>(std::size_t{kBuckets} * kBuckets);
  for (int y = band.top; y < band.bottom; ++y) {
    const std::uint8_t* row = band.plane.plane.row(y);
    count_words(row, width / 2, pairs);
    if (width % 2 != 0) ++counts[row[width - 1]];
  }
  for (int second = 0; second < kBuckets; ++second, pairs += kBuckets) {
    std::uint32_t total = 0;
    for (int first = 0; first < kBuckets; ++first) {
      counts[first] += pairs[first];
      total += pairs[first];
    }
    counts[second] += total;
  }
}

void count_all(const Band& band, std::uint32_t* counts) {
  constexpr int kLeastForPairs = 1 << 18;
  const int width = band.plane.format.width;
  if (band.plane.format.sample_bytes() > 1) {
    return band.for_each_row<std::uint16_t>(
        [&](const std::uint16_t* values, int /*y*/) { count_words(values, width, counts); });
  }
  if (width * (band.bottom - band.top) >= kLeastForPairs) return count_byte_pairs(band, counts);
  ByteCounts bytes;
  for (int y = band.top; y < band.bottom; ++y) bytes.add(band.plane.plane.row(y), width);
  for (int value = 0; value < kBuckets; ++value) counts[value] = bytes.of(value);
}

}  // namespace

void ByteCounts::add(const std::uint8_t* samples, int count) {
  int x = 0;
  for (; x + kTables <= count; x += kTables) {
    for (int table = 0; table < kTables; ++table) ++tables_[table][samples[x + table]];
  }
  for (; x < count; ++x) ++tables_[x % kTables][samples[x]];
}

std::uint32_t ByteCounts::of(int value) const {
  std::uint32_t total = 0;
  for (const auto& table : tables_) total += table[value];
  return total;
}

std::span<const std::uint32_t> count_values(const Input& plane, const Input* weights,
                                            Driver& driver) {
  return count_in_bands(plane, driver, [&](const Band& band, std::uint32_t* counts) {
    weights != nullptr ? count_weighted(band, *weights, counts) : count_all(band, counts);
  });
}

std::span<const std::uint32_t> count_in_bands(const Input& plane, Driver& driver,
                                              const CountBand& count) {
  constexpr int kLeastInBand = 1 << 18;
  const PlaneFormat& format = plane.format;
  const int bands = std::clamp(format.width * format.height / kLeastInBand, 1, driver.threads());
  const std::size_t size = format.max_value() + 1;
  auto* counts = driver.pass_scratch().take_stale<std::uint32_t>(bands * size);
  driver.for_each_part(bands, [&](int index, Scratch& scratch) {
    const Band band{plane, format.height * index / bands, format.height * (index + 1) / bands,
                    scratch};
    std::uint32_t* own = counts + index * size;
    std::fill_n(own, size, 0);
    count(band, own);
  });
  for (int index = 1; index < bands; ++index) {
    for (std::size_t value = 0; value < size; ++value)
      counts[value] += counts[index * size + value];
  }
  return {counts, size};
}

}  // namespace cufilters::cpu
