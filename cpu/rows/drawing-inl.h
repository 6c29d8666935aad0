// SPDX-License-Identifier: LGPL-2.1-or-later
// How the detectors turn strengths into gray levels.
#if defined(CUFILTERS_CPU_ROWS_DRAWING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CUFILTERS_CPU_ROWS_DRAWING_INL_H
#undef CUFILTERS_CPU_ROWS_DRAWING_INL_H
#else
#define CUFILTERS_CPU_ROWS_DRAWING_INL_H
#endif

#include <cstdint>

#include "core/ops/luma.h"
#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

HWY_INLINE Vector<std::int32_t> draw(const Drawing& drawing, Vector<float> strength) {
  const auto range = splat<float>(drawing.range);
  const auto v = strength * splat(drawing.scale);
  const auto level = drawing.binary ? hn::IfThenElseZero(hn::Ge(v, splat(drawing.cutoff)), range)
                                    : hn::Min(v + splat(0.5F), range);
  return to_int(level) + splat(drawing.black);
}

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
