// SPDX-License-Identifier: LGPL-2.1-or-later
// A histogram that is exact only at its two ends, where the percentiles of a stretch lie. Vectors
// pass over the other samples several times as fast as they could be counted.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "cpu/rows/histogram.h"
#include "cpu/rows/row_ring.h"
#include "cpu/rows/sample_run.h"
#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

/// The values up to `low`, and those from `high` on. At least one lies between them.
struct Tails {
  int low;
  int high;

  bool hold(int value) const { return value <= low || value >= high; }
};

template <typename Value>
void count_row_tails(const Value* values, int width, Tails tails, std::uint32_t* counts) {
  const Full<Value> d;
  const auto low = splat(static_cast<Value>(tails.low));
  const auto high = splat(static_cast<Value>(tails.high));
  // These two may be most of the frame, as its bars or its clipped sky.
  std::size_t at_low = 0;
  std::size_t at_high = 0;
  std::size_t counted = 0;
  int x = 0;
  for (; x + kLanes<Value> <= width; x += kLanes<Value>) {
    const auto own = load(values + x);
    at_low += hn::CountTrue(d, own == low);
    at_high += hn::CountTrue(d, own == high);
    std::uint64_t beyond = mask_bits<Value>(hn::Min(hn::Max(own, low), high) != own);
    for (; beyond != 0; beyond &= beyond - 1, ++counted)
      ++counts[values[x + std::countr_zero(beyond)]];
  }
  counts[tails.low] += at_low;
  counts[tails.high] += at_high;
  counts[tails.low + 1] += x - at_low - at_high - counted;
  for (; x < width; ++x) ++counts[values[x]];
}

/// As count_values(), but a sample between the tails may count as any value there.
inline std::span<const std::uint32_t> count_tails(const Input& plane, Tails tails, Driver& driver) {
  return count_in_bands(plane, driver, [&](const Band& band, std::uint32_t* counts) {
    with_sample_type(plane.format, [&]<typename Value>(Value) {
      band.for_each_row<Value>([&](const Value* values, int /*y*/) {
        count_row_tails(values, plane.format.width, tails, counts);
      });
    });
  });
}

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
