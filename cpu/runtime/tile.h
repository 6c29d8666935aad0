// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstdint>

#include "core/frame/integers.h"
#include "core/ops/pass.h"
#include "core/plan/cancellation.h"
#include "cpu/runtime/scratch.h"

namespace cufilters::cpu {

/// The most samples that one step of a loop may take. Every row that an op sees can be read and
/// written up to a whole block, so ops have no tails to handle.
constexpr int kBlock = 64;

/// A rectangle of a pass, in pixels, that one thread works through from top to bottom.
struct Tile {
  const Pass& pass;
  Scratch& scratch;
  const Cancellation& cancellation;
  int left;  // even, and a multiple of kBlock unless the pass has a region of interest
  int width;
  int top;
  int bottom;

  int channels() const { return pass.format.channels; }
  int samples() const { return width * channels(); }
  /// The samples in a row that is filled up to whole blocks of pixels.
  int padded_samples() const { return round_up(width, kBlock) * channels(); }
};

/// Whether a plane's rows can be used in place, as arrays of values.
template <typename Sample, typename Byte>
bool holds_plain_values(const PlaneView<Byte>& plane, const PlaneFormat& format) {
  return format.depth == 8 * sizeof(Sample) && !format.big_endian &&
         plane.stride % alignof(Sample) == 0 &&
         reinterpret_cast<std::uintptr_t>(plane.data) % alignof(Sample) == 0;
}

}  // namespace cufilters::cpu
