// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "core/frame/border.h"
#include "core/frame/format.h"
#include "core/frame/frame.h"
#include "core/regions/regions.h"

namespace cufilters {

struct Input {
  PlaneFormat format;
  SourcePlane plane;
};

/// All that an op reads. Only Compose, Enhance and RegionBlend have more than the pass's `source`.
using Inputs = std::span<const Input>;
constexpr int kMaxInputs = 4;

/// One op's run over one picture: a plane, or one field of it. Source and target never overlap.
struct Pass {
  PlaneFormat format;  // the target's, and for every op but Compose the source's too
  SourcePlane source;  // the first input
  TargetPlane target;
  ChannelMask channels = 0;  // the filtered ones; the others are copied
  Border border = Border::replicate;
  std::array<std::uint16_t, kMaxChannels> outside{};  // the values where there is kNoSample
  int parity = 0;                                     // 1 for the bottom field
  bool follows_previous = false;  // whether this parity's last pass was the frame before
  Roi roi{};                      // its rectangles lie in the back end's own kind of memory

  /// The bits of filtered channels in any four bytes that start at a pixel. Pixels of three
  /// samples are always filtered whole.
  constexpr std::uint32_t filtered_bits() const {
    std::uint32_t bits = 0;
    for (int byte = 0; byte < 4; ++byte) {
      const int channel = byte / format.sample_bytes() % format.channels;
      if (has_channel(channels, channel)) bits |= 0xFFU << (8 * byte);
    }
    return bits;
  }

  /// How many of the positions within `radius` of `centre` count towards a mean.
  constexpr int counted_span(int centre, int radius, int size) const {
    if (border != Border::inside) return 2 * radius + 1;
    return std::min(centre + radius, size - 1) - std::max(centre - radius, 0) + 1;
  }
};

}  // namespace cufilters
