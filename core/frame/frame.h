// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/frame/format.h"

namespace cufilters {

/// Rows in host or device memory, owned by someone else.
template <typename Byte>
struct PlaneView {
  Byte* data = nullptr;
  std::ptrdiff_t stride = 0;

  constexpr Byte* row(int y) const { return data + y * stride; }
  /// The rows of one parity.
  constexpr PlaneView field(int parity) const { return {row(parity), 2 * stride}; }
};

using SourcePlane = PlaneView<const std::uint8_t>;
using TargetPlane = PlaneView<std::uint8_t>;
using SourceFrame = std::array<SourcePlane, kMaxPlanes>;
using TargetFrame = std::array<TargetPlane, kMaxPlanes>;

constexpr SourceFrame as_source(const TargetFrame& frame) {
  SourceFrame source;
  for (int plane = 0; plane < kMaxPlanes; ++plane) {
    source[plane] = {frame[plane].data, frame[plane].stride};
  }
  return source;
}

enum class Scan { progressive, interlaced };

}  // namespace cufilters
