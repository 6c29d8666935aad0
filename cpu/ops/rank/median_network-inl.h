// SPDX-License-Identifier: LGPL-2.1-or-later
// Small square medians, as filters for Stencil. Each row of a window is sorted once, for all the
// windows that hold it.

#include <array>
#include <utility>

#include "core/ops/merge_network.h"
#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

template <typename V>
HWY_INLINE void exchange(V& low, V& high) {
  // Intel's AVX-512 has one port for minima and maxima, and another for three-way logic.
  constexpr bool kByLogic = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3;
  const V least = hn::Min(low, high);
  high = kByLogic ? hn::Xor3(low, high, least) : hn::Max(low, high);
  low = least;
}

template <int Runs, int RunLength>
constexpr MergeNetwork<Runs, RunLength> kMergeNetwork;

template <int Runs, int RunLength, typename V, int... Step>
HWY_INLINE void run_exchanges(V* wires, std::integer_sequence<int, Step...>) {
  constexpr auto& kNetwork = kMergeNetwork<Runs, RunLength>;
  // Clang refuses a fold expression of more than 256 terms.
  [[maybe_unused]] const bool done[] = {
      (exchange(wires[kNetwork[Step].low], wires[kNetwork[Step].high]), true)...};
}

template <int Runs, int RunLength, typename V>
HWY_INLINE void merge_runs(V* wires) {
  constexpr int kSteps = kMergeNetwork<Runs, RunLength>.size();
  run_exchanges<Runs, RunLength>(wires, std::make_integer_sequence<int, kSteps>());
}

template <typename SampleType, int Radius>
struct MedianNetwork {
  using Sample = SampleType;
  static constexpr int kRadius = Radius;
  static constexpr int kSide = 2 * Radius + 1;
  static constexpr int kStep = kLanes<Sample>;
  using Digest = std::array<Vector<Sample>, kSide>;

  static HWY_INLINE Digest digest(const Sample* at, int pixel) {
    Digest wires;
    for (int i = 0; i < kSide; ++i) wires[i] = in_register(load(at + (i - Radius) * pixel));
    merge_runs<kSide, 1>(wires.data());
    Digest sorted;
    for (int i = 0; i < kSide; ++i) sorted[i] = wires[kMergeNetwork<kSide, 1>.wire_of(i)];
    return sorted;
  }

  static HWY_INLINE Vector<Sample> combine(const std::array<Digest, kSide - 1>& others,
                                           const Digest& newest) {
    Vector<Sample> wires[kSide * kSide];
    for (int i = 0; i < kSide; ++i) {
      wires[i] = newest[i];
      for (int row = 1; row < kSide; ++row) wires[row * kSide + i] = others[row - 1][i];
    }
    constexpr int kFew = Radius * kSide;
    merge_runs<Radius, kSide>(wires);
    merge_runs<Radius + 1, kSide>(wires + kFew);
    // Take kMiddle + 1 values from the low ends of the two sorted lists. Over all ways to do so,
    // the least of the largest taken is the median.
    constexpr int kMiddle = kSide * kSide / 2;
    const auto* many = wires + kFew;
    auto median = many[kMergeNetwork<Radius + 1, kSide>.wire_of(kMiddle)];
#pragma GCC unroll 64
    for (int i = 0; i < kFew; ++i) {
      median =
          hn::Min(median, hn::Max(wires[kMergeNetwork<Radius, kSide>.wire_of(i)],
                                  many[kMergeNetwork<Radius + 1, kSide>.wire_of(kMiddle - 1 - i)]));
    }
    return median;
  }
};

/// Of nine values, the median is the middle of the greatest low, the middle middle and the least
/// high. That takes fewer steps than merging.
template <typename Sample>
struct Median3x3 : MedianNetwork<Sample, 1> {
  using V = Vector<Sample>;
  using Digest = std::array<V, 3>;

  static HWY_INLINE V middle(V a, V b, V c) {
    exchange(a, b);
    return hn::Max(a, hn::Min(b, c));
  }

  static HWY_INLINE V combine(const std::array<Digest, 2>& others, const Digest& c) {
    const auto& [a, b] = others;
    return middle(hn::Max(hn::Max(a[0], b[0]), c[0]),
                  middle(in_register(a[1]), in_register(b[1]), c[1]),
                  hn::Min(hn::Min(a[2], b[2]), c[2]));
  }
};

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
