// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/ops/pass.h"

namespace cufilters::cpu {

/// Neighbouring samples of a plane of any layout. One past the plane's end is the last there is.
struct SampleRun {
  const Input& input;
  int y;
  int first;
  int count;  // whole blocks
};

/// The run as plain values, where they lie if they can be used there, and otherwise in `spare`.
/// Value is at least as wide as the samples.
template <typename Value>
const Value* values_of(const SampleRun& run, Value* spare);

}  // namespace cufilters::cpu
