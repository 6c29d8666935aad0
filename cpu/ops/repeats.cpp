// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/repeats.h"

#include <cstring>

#include "cpu/runtime/kernel.h"

namespace cufilters::cpu {
namespace {

bool are_equal(const Input& one, const Input& other) {
  for (int y = 0; y < one.format.height; ++y) {
    if (std::memcmp(one.plane.row(y), other.plane.row(y), one.format.row_bytes()) != 0)
      return false;
  }
  return true;
}

}  // namespace

template <>
void run(const DetectChange& /*op*/, const Pass& pass, Driver& /*driver*/) {
  const std::size_t planes = pass.inputs.size() / 2;
  bool repeats = pass.has_history;
  for (std::size_t index = 0; index < planes && repeats; ++index) {
    repeats = are_equal(pass.inputs[index], pass.inputs[planes + index]);
  }
  *pass.outputs[0].values<int>() = repeats ? 0 : 1;
}

template <>
void run(const RestoreIfUnchanged& /*op*/, const Pass& pass, Driver& /*driver*/) {
  if (*pass.inputs[0].values<int>() != 0) return;
  for (std::size_t index = 0; index < pass.outputs.size(); ++index) {
    const Input& kept = pass.inputs[1 + index];
    for (int y = 0; y < kept.format.height; ++y) {
      std::memcpy(pass.outputs[index].plane.row(y), kept.plane.row(y), kept.format.row_bytes());
    }
  }
}

}  // namespace cufilters::cpu
