// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

namespace cufilters {

/// What lies outside the frame. The comments show the left of the row `a b c d`.
enum class Border {
  replicate,  // a a a
  mirror,     // d c b
  reflect,    // c b a
  wrap,       // b c d
  black,
  inside,  // nothing; only a mean can use it
};

constexpr int kNoSample = -1;

constexpr bool repeats_samples(Border border) {
  return border != Border::black && border != Border::inside;
}

constexpr int floor_mod(int value, int period) {
  const int remainder = value % period;
  return remainder < 0 ? remainder + period : remainder;
}

/// The index in [0, size) that `index` shows, however far outside it lies, or kNoSample.
constexpr int source_index(int index, int size, Border border) {
  if (index >= 0 && index < size) return index;
  if (!repeats_samples(border)) return kNoSample;
  if (border == Border::replicate || size == 1) return index < 0 ? 0 : size - 1;

  const int edge_copies = border == Border::reflect ? 1 : 0;
  const int period = border == Border::wrap ? size : 2 * (size - 1 + edge_copies);
  const int phase = floor_mod(index, period);
  return phase < size ? phase : period - edge_copies - phase;
}

}  // namespace cufilters
