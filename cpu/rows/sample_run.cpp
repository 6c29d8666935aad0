// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/rows/sample_run.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "cpu/rows/samples.h"
#include "cpu/runtime/tile.h"

namespace cufilters::cpu {
namespace {

void copy_values(const std::uint8_t* samples, int count, const PlaneFormat& /*format*/,
                 std::uint8_t* values) {
  std::memcpy(values, samples, count);
}

void copy_values(const std::uint8_t* samples, int count, const PlaneFormat& format,
                 std::uint16_t* values) {
  if (format.sample_bytes() == 1) {
    std::copy_n(samples, count, values);
    return;
  }
  std::memcpy(values, samples, count * sizeof(*values));
  to_values(values, count, format);
}

}  // namespace

template <typename Value>
const Value* values_of(const SampleRun& run, Value* spare) {
  const auto& [format, plane] = run.input;
  const std::uint8_t* row = plane.row(std::min(run.y, format.height - 1));
  if (holds_plain_values<Value>(plane, format) && run.first + run.count <= format.row_samples()) {
    return reinterpret_cast<const Value*>(row) + run.first;
  }

  const int first = std::min(run.first, format.row_samples() - 1);
  const int inside = std::min(run.count, format.row_samples() - first);
  copy_values(row + first * format.sample_bytes(), inside, format, spare);
  std::fill(spare + inside, spare + run.count, spare[inside - 1]);
  return spare;
}

template const std::uint8_t* values_of(const SampleRun&, std::uint8_t*);
template const std::uint16_t* values_of(const SampleRun&, std::uint16_t*);

}  // namespace cufilters::cpu
