// SPDX-License-Identifier: LGPL-2.1-or-later
// A few thousand tiles are too little work for vectors, so this is built for one instruction set.
#include "core/ops/noise.h"

#include <atomic>

#include "core/ops/portable/noise_model.h"
#include "cpu/rows/lanes-inl.h"
#include "cpu/runtime/kernel.h"

namespace cufilters::cpu {
namespace {

using namespace HWY_NAMESPACE;

#include "core/ops/portable/transform-inl.h"
// These two build on it.
#include "core/ops/portable/noise_fit-inl.h"
#include "core/ops/portable/noise_samples-inl.h"

struct OneThread {
  int rank = 0;
  int size = 1;

  static void add(int& tally, int amount) { tally += amount; }
  static void meet() {}
};

}  // namespace

template <>
void run(const SampleNoise& op, const Pass& pass, Driver& driver) {
  constexpr int kTilesOfAPart = 256;
  for (int index = 0; index < pass.outputs[0].format.height; ++index) {
    const SampledPlane plane(pass, index);
    driver.for_each_part(ceil_div(plane.tiles(), kTilesOfAPart), [&](int part, Scratch&) {
      const int end = std::min((part + 1) * kTilesOfAPart, plane.tiles());
      for (int tile = part * kTilesOfAPart; tile < end; ++tile) sample_noise(op, plane, tile);
    });
  }
}

template <>
void run(const FitNoise& op, const Pass& pass, Driver& /*driver*/) {
  for (int index = 0; index < pass.outputs[0].format.height; ++index) {
    const FittedPlane plane(op, pass, index);
    NoiseTallies tallies{};
    fit_noise(OneThread{}, plane, tallies);
    if (plane.reading != nullptr) {
      std::atomic_ref(*plane.reading)
          .store(std::sqrt(true_variance(plane.model->measured)) * op.reading_unit);
    }
  }
}

}  // namespace cufilters::cpu
