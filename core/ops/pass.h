// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <type_traits>

#include "core/frame/border.h"
#include "core/frame/format.h"
#include "core/frame/frame.h"
#include "core/regions/regions.h"

namespace cufilters {

/// Something that an op reads or writes, in the back end's own kind of memory.
template <typename Byte>
struct Operand {
  PlaneFormat format;
  PlaneView<Byte> plane;

  template <typename Value>
  auto* values(int y = 0) const {
    using Qualified = std::conditional_t<std::is_const_v<Byte>, const Value, Value>;
    return reinterpret_cast<Qualified*>(plane.row(y));
  }

  /// Of a table of one row.
  template <typename Value>
  std::span<const Value> entries() const {
    return {values<Value>(), format.row_bytes() / sizeof(Value)};
  }
};

using Input = Operand<const std::uint8_t>;
using Output = Operand<std::uint8_t>;
using Inputs = std::span<const Input>;

/// One op's run over one picture: a frame, or a field. No input overlaps an output.
struct Pass {
  PlaneFormat format;        // the pixels that the op works through
  SourcePlane source;        // the first input
  TargetPlane target;        // the first output
  ChannelMask channels = 0;  // the filtered ones; the others are copied
  Border border = Border::replicate;
  std::array<std::uint16_t, kMaxChannels> outside{};  // the values where there is kNoSample
  /// The op has inputs from the frame before, and there was one. Else those hold anything.
  bool has_history = false;
  Roi roi{};  // its rectangles lie in the back end's own kind of memory
  // These two lists lie on the host.
  Inputs inputs{};
  std::span<const Output> outputs{};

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
