// SPDX-License-Identifier: LGPL-2.1-or-later
// Sobel gradients, in integer lanes of type T.
#if defined(CUFILTERS_CPU_ROWS_GRADIENT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CUFILTERS_CPU_ROWS_GRADIENT_INL_H
#undef CUFILTERS_CPU_ROWS_GRADIENT_INL_H
#else
#define CUFILTERS_CPU_ROWS_GRADIENT_INL_H
#endif

#include <cstdint>

#include "cpu/rows/row_ring.h"
#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

template <typename T>
struct Gradients {
  Vector<T> x;
  Vector<T> y;
};

/// Three rows of one channel.
template <typename Sample>
class GradientRows {
 public:
  explicit GradientRows(Rows<Sample> rows, int start = 0)
      : above_(rows[0] + start), middle_(rows[1] + start), below_(rows[2] + start) {}

  template <typename T>
  HWY_INLINE Gradients<T> at(int x) const {
    // The two masks share their corners.
    const auto falling = load_as<T>(below_ + x + 1) - load_as<T>(above_ + x - 1);
    const auto rising = load_as<T>(above_ + x + 1) - load_as<T>(below_ + x - 1);
    const auto across = load_as<T>(middle_ + x + 1) - load_as<T>(middle_ + x - 1);
    const auto down = load_as<T>(below_ + x) - load_as<T>(above_ + x);
    return {falling + rising + across + across, falling - rising + down + down};
  }

 private:
  const Sample* above_;
  const Sample* middle_;
  const Sample* below_;
};

HWY_INLINE Vector<float> length(Vector<float> x, Vector<float> y) {
  return hn::Sqrt(x * x + y * y);
}

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
