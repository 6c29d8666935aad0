// SPDX-License-Identifier: LGPL-2.1-or-later
// Four neighbouring values of a plane of one channel, from a column that is a multiple of four.
// The rows of a working plane have room for whole quads, and are aligned for them.
#pragma once

#include "cuda/tiles/lanes.cuh"

namespace cufilters::cuda {

constexpr int kQuad = 4;
using Quad = std::array<int, kQuad>;

CUFILTERS_PORTABLE Quad quad_of(ushort4 values) {
  return {values.x, values.y, values.z, values.w};
}

CUFILTERS_PORTABLE Quad read_working(const WorkingPlane& plane, int x, int y) {
  return quad_of(__ldg(reinterpret_cast<const ushort4*>(&plane.at(x, y))));
}

CUFILTERS_PORTABLE void write_working(const Quad& quad, TargetPlane plane, int x, int y) {
  reinterpret_cast<ushort4*>(plane.row(y))[x / kQuad] =
      make_ushort4(quad[0], quad[1], quad[2], quad[3]);
}

CUFILTERS_PORTABLE bool is_whole_quad(const PlaneFormat& format, const std::uint8_t* row, int x) {
  const unsigned misaligned = format.depth == 8 ? 3 : 7;
  return x + kQuad <= format.width && (reinterpret_cast<std::uintptr_t>(row) & misaligned) == 0;
}

/// As they are stored, at any depth and alignment. Past the row's end, its last sample repeats.
CUFILTERS_PORTABLE Quad read_samples(const Input& input, int x, int y) {
  const std::uint8_t* row = input.plane.row(y);
  const auto* wide_row = reinterpret_cast<const std::uint16_t*>(row);
  const bool bytes = input.format.depth == 8;
  if (is_whole_quad(input.format, row, x)) {
    if (!bytes) return quad_of(__ldg(reinterpret_cast<const ushort4*>(wide_row + x)));
    const uchar4 samples = __ldg(reinterpret_cast<const uchar4*>(row + x));
    return {samples.x, samples.y, samples.z, samples.w};
  }
  Quad quad;
#pragma unroll
  for (int index = 0; index < kQuad; ++index) {
    const int from = min(x + index, input.format.width - 1);
    quad[index] = bytes ? row[from] : wide_row[from];
  }
  return quad;
}

/// Working values to a plane of any depth and alignment, as far as its row goes.
CUFILTERS_PORTABLE void write_narrowed(Quad quad, const PlaneFormat& format, TargetPlane plane,
                                       int x, int y) {
  for (int& value : quad) value = narrowed(value, format.depth, format.shift);
  std::uint8_t* row = plane.row(y);
  const bool bytes = format.depth == 8;
  if (is_whole_quad(format, row, x)) {
    if (!bytes) return write_working(quad, plane, x, y);
    *reinterpret_cast<uchar4*>(row + x) = make_uchar4(quad[0], quad[1], quad[2], quad[3]);
    return;
  }
#pragma unroll
  for (int index = 0; index < kQuad; ++index) {
    if (x + index >= format.width) break;
    if (bytes) {
      row[x + index] = quad[index];
    } else {
      reinterpret_cast<std::uint16_t*>(row)[x + index] = quad[index];
    }
  }
}

}  // namespace cufilters::cuda
