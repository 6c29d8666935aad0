// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <cstdint>

namespace cufilters {

constexpr int kMaxPlanes = 4;
constexpr int kMaxChannels = 4;
constexpr int kMaxFrameSide = 16384;

enum class Component : std::uint8_t { padding, luma, cb, cr, red, green, blue, alpha };

constexpr bool is_chroma(Component component) {
  return component == Component::cb || component == Component::cr;
}

constexpr bool is_rgb(Component component) {
  return component == Component::red || component == Component::green ||
         component == Component::blue;
}

/// Bit c stands for the c-th sample of a pixel, in memory order.
using ChannelMask = unsigned;

constexpr bool has_channel(ChannelMask mask, int channel) {
  return ((mask >> channel) & 1U) != 0;
}

/// A pixel of packed 4:2:2 is its four samples, so such a plane is halved and has luma twice.
struct PlaneFormat {
  int width = 0;  // in this plane's own pixels
  int height = 0;
  int channels = 1;  // samples per pixel
  int depth = 8;     // bits of a sample's value; 32 for an int32 or a float
  int shift = 0;     // unused bits below the value
  bool halved_x = false;
  bool halved_y = false;
  std::array<Component, kMaxChannels> components{};
  bool big_endian = false;

  constexpr int sample_bytes() const { return depth > 16 ? 4 : (depth + 7) / 8; }
  constexpr int pixel_bytes() const { return channels * sample_bytes(); }
  constexpr int row_samples() const { return width * channels; }
  constexpr int row_bytes() const { return width * pixel_bytes(); }
  constexpr int max_value() const { return (1 << depth) - 1; }
  constexpr int mid_value() const { return 1 << (depth - 1); }
  constexpr ChannelMask all_channels() const { return (1U << channels) - 1; }

  template <typename Predicate>
  constexpr ChannelMask channels_where(Predicate wanted) const {
    ChannelMask mask = 0;
    for (int channel = 0; channel < channels; ++channel) {
      if (wanted(components[channel])) mask |= 1U << channel;
    }
    return mask;
  }

  /// Whether ops with a window can read and write it. Other planes are taken apart for them.
  constexpr bool is_plain() const {
    const bool packed_422 = halved_x && channels == 4;
    return !big_endian && !packed_422 && pixel_bytes() <= 4;
  }

  bool operator==(const PlaneFormat&) const = default;
};

/// A row of 32-bit values.
constexpr PlaneFormat table_format(int entries) {
  return {.width = entries, .height = 1, .depth = 32};
}

/// Calls visit(Sample{}) with the type that holds the samples of a frame's plane.
template <typename Visit>
void with_sample_type(const PlaneFormat& format, const Visit& visit) {
  if (format.sample_bytes() == 1) return visit(std::uint8_t{});
  visit(std::uint16_t{});
}

struct Packing;

/// A pixel format at one frame size.
struct Format {
  int plane_count = 0;
  std::array<PlaneFormat, kMaxPlanes> planes{};
  int black = 0;  // luma levels
  int white = 0;
  int width = 0;             // in luma pixels
  double red_share = 0.299;  // of Y, in a YUV format: the matrix's Kr and Kb
  double blue_share = 0.114;
  /// If frames hold the planes' samples packed into words, how.
  const Packing* packing = nullptr;

  constexpr bool has(Component wanted) const {
    const auto matches = [&](Component component) { return component == wanted; };
    for (int plane = 0; plane < plane_count; ++plane) {
      if (planes[plane].channels_where(matches) != 0) return true;
    }
    return false;
  }
  constexpr bool is_gray() const { return has(Component::luma) && !has(Component::cb); }

  bool operator==(const Format&) const = default;
};

}  // namespace cufilters
