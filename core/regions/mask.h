// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/regions/region_settings.h"

namespace cufilters {

/// Of one mask, and of all of a frame's together.
constexpr std::size_t kMostMaskSamples = 16 << 20;

/// A segmenter's outline of one object or class.
struct Mask {
  Area area{};  // that it is stretched over
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> inside{};  // 0 or 1, in tight rows

  /// The pixels that hold all that is inside. It is empty if nothing is.
  Area extent() const;
};

struct MaskGrowth {
  double margin;  // in pixels, all round
  double feather;
  int frame_width;
  int frame_height;
};

struct Covered {
  MaskPlace place;
  Area reach;
};

/// Appends the weights of a mask that is not empty, at its own resolution. Gives nothing if that
/// would pass kMostMaskSamples.
std::optional<Covered> cover(const Mask& mask, const MaskGrowth& growth,
                             std::vector<std::uint8_t>& coverage);

}  // namespace cufilters
