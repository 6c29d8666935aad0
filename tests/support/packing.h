// SPDX-License-Identifier: LGPL-2.1-or-later
// Pictures to bytes and back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/frame/frame.h"
#include "tests/support/picture.h"

namespace cufilters::test {

using Bytes = std::vector<std::uint8_t>;

struct PlanePlace {
  std::ptrdiff_t offset;  // of the top row
  std::ptrdiff_t stride;
};

/// Where a frame lies in one block of memory. Bytes that belong to no row are padding.
struct FrameLayout {
  std::vector<PlanePlace> planes;
  std::size_t size = 0;

  SourceFrame source_at(const std::uint8_t* block) const;
  TargetFrame target_at(std::uint8_t* block) const;
};

/// A recipe for a layout. The default has no padding at all.
struct Spacing {
  int alignment = 1;  // rows and planes are rounded up to this many bytes
  int slack = 0;      // then this many go before each plane, and after each row
  bool bottom_up = false;
};

FrameLayout make_layout(const VideoInfo& info, Spacing spacing = {});

std::string describe(const FrameLayout& layout);

constexpr std::uint8_t kPaddingMark = 0xA5;

/// Padding is set to `mark`.
Bytes pack(const Picture& picture, const FrameLayout& layout, std::uint8_t mark = kPaddingMark);

Picture unpack(std::span<const std::uint8_t> bytes, const VideoInfo& info,
               const FrameLayout& layout);

/// Finds padding that no longer holds `mark`, and set bits below a sample's value. The spare luma
/// sample of packed 4:2:2 may hold anything.
Fault first_stray_byte(std::span<const std::uint8_t> bytes, const VideoInfo& info,
                       const FrameLayout& layout, std::uint8_t mark = kPaddingMark);

}  // namespace cufilters::test
