// SPDX-License-Identifier: LGPL-2.1-or-later
// A value for each of a thread's columns, with the arithmetic that a CPU's vectors have.
#pragma once

#include <array>

#include "cuda/tiles/lanes.cuh"
#include "cuda/tiles/tuning.h"

namespace cufilters::cuda {

constexpr int kOwnColumns = kMotionTuning.columns;
static_assert(kOwnColumns == 2 || kOwnColumns == 4, "a thread stores them as one aligned access");

template <typename Value>
struct OwnColumns : std::array<Value, kOwnColumns> {};

template <typename Make>
CUFILTERS_PORTABLE auto each_column(Make make) {
  OwnColumns<decltype(make(0))> values;
#pragma unroll
  for (int x = 0; x < kOwnColumns; ++x) values[x] = make(x);
  return values;
}

template <typename Value>
CUFILTERS_PORTABLE Value in_column(const OwnColumns<Value>& values, int x) {
  return values[x];
}
template <typename Value>
CUFILTERS_PORTABLE Value in_column(const Value& in_all, int /*x*/) {
  return in_all;
}

template <typename Value, typename Other>
CUFILTERS_PORTABLE auto operator+(const OwnColumns<Value>& values, const Other& other) {
  return each_column([&](int x) { return values[x] + in_column(other, x); });
}
template <typename Value, typename Other>
CUFILTERS_PORTABLE auto operator*(const OwnColumns<Value>& values, const Other& other) {
  return each_column([&](int x) { return values[x] * in_column(other, x); });
}
template <typename Other, typename Value>
CUFILTERS_PORTABLE auto operator-(const Other& other, const OwnColumns<Value>& values) {
  return each_column([&](int x) { return in_column(other, x) - values[x]; });
}
CUFILTERS_PORTABLE auto operator>>(const OwnColumns<int>& values, int bits) {
  return each_column([&](int x) { return values[x] >> bits; });
}
template <typename Value>
CUFILTERS_PORTABLE void operator+=(OwnColumns<Value>& values, const OwnColumns<Value>& more) {
  values = values + more;
}

CUFILTERS_PORTABLE auto larger(const OwnColumns<int>& values, int limit) {
  return each_column([&](int x) { return larger(values[x], limit); });
}
CUFILTERS_PORTABLE auto smaller(const OwnColumns<int>& values, int limit) {
  return each_column([&](int x) { return smaller(values[x], limit); });
}
CUFILTERS_PORTABLE auto to_float(const OwnColumns<int>& values) {
  return each_column([&](int x) { return to_float(values[x]); });
}

}  // namespace cufilters::cuda
