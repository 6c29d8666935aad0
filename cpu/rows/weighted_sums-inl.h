// SPDX-License-Identifier: LGPL-2.1-or-later
// The fused weighted sums of core/ops/weights.h. The order of each is fixed, so they run two rows
// of several vectors at a time, which hides the latency of a step and shares its loads.
#if defined(CUFILTERS_CPU_ROWS_WEIGHTED_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CUFILTERS_CPU_ROWS_WEIGHTED_SUMS_INL_H
#undef CUFILTERS_CPU_ROWS_WEIGHTED_SUMS_INL_H
#else
#define CUFILTERS_CPU_ROWS_WEIGHTED_SUMS_INL_H
#endif

#include <array>

#include "cpu/rows/row_ring.h"
#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

template <typename T>
using Two = std::array<T, 2>;

/// The running sums of a few neighbouring vectors.
class Strip {
 public:
  static constexpr int kVectors = 4;
  static constexpr int kSamples = kVectors * kLanes<float>;

  HWY_INLINE Strip() {
    for (auto& sum : sums_) sum = splat(0.0F);
  }

  HWY_INLINE void add(float weight, const float* values) {
    for (int v = 0; v < kVectors; ++v) {
      sums_[v] = fused(splat(weight), load(values + v * kLanes<float>), sums_[v]);
    }
  }

  /// The same for two strips, which share each load.
  static HWY_INLINE void add_to_both(Strip& first, Strip& second, Two<float> weights,
                                     const float* values) {
    for (int v = 0; v < kVectors; ++v) {
      const auto loaded = in_register(load(values + v * kLanes<float>));
      first.sums_[v] = fused(splat(weights[0]), loaded, first.sums_[v]);
      second.sums_[v] = fused(splat(weights[1]), loaded, second.sums_[v]);
    }
  }

  HWY_INLINE void add(const Strip& other) {
    for (int v = 0; v < kVectors; ++v) sums_[v] += other.sums_[v];
  }

  HWY_INLINE void store_to(float* row) const {
    for (int v = 0; v < kVectors; ++v) store(sums_[v], row + v * kLanes<float>);
  }

 private:
  std::array<Vector<float>, kVectors> sums_;
};

/// Two lists of weights of one length.
struct TwoKernels {
  Two<const float*> weights;
  int size;
};

/// Sums the same rows with each kernel, over `count` samples and `reach` more on each side.
inline void sum_columns(TwoKernels kernels, Rows<float> rows, int count, int reach,
                        Two<float*> sums) {
  // Whole vectors of margin keep the loads aligned.
  for (int i = -round_up(reach, kLanes<float>); i < count + reach; i += Strip::kSamples) {
    Strip first;
    Strip second;
    for (int tap = 0; tap < kernels.size; ++tap) {
      Strip::add_to_both(first, second, {kernels.weights[0][tap], kernels.weights[1][tap]},
                         rows[tap] + i);
    }
    first.store_to(sums[0] + i);
    second.store_to(sums[1] + i);
  }
}

/// Sums each row with its own kernel. `pixel` is the distance between neighbours.
inline void sum_rows(TwoKernels kernels, Two<float*> rows, int count, int pixel, Two<float*> sums) {
  const int reach = kernels.size / 2 * pixel;
  for (int i = 0; i < count; i += Strip::kSamples) {
    Strip first;
    Strip second;
    for (int tap = 0, at = i - reach; tap < kernels.size; ++tap, at += pixel) {
      first.add(kernels.weights[0][tap], rows[0] + at);
      second.add(kernels.weights[1][tap], rows[1] + at);
    }
    first.store_to(sums[0] + i);
    second.store_to(sums[1] + i);
  }
}

inline Two<float*> take_two_rows(Scratch& scratch, int length, int margin = 0) {
  return {take_row<float>(scratch, length, margin), take_row<float>(scratch, length, margin)};
}

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
