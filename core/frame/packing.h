// SPDX-License-Identifier: LGPL-2.1-or-later
// Formats that pack 10-bit samples into little-endian 32-bit words. Filters see their planar twins.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/frame/format.h"
#include "core/frame/integers.h"

namespace cufilters {

constexpr int kPackedDepth = 10;

/// A row is a run of groups, each a few words that hold a few pixels.
struct Packing {
  /// One plane of the twin.
  struct Plane {
    Component component = Component::padding;
    int samples = 0;                  // in a group
    std::array<int, 6> first_bits{};  // of each, from the start of the group
    int bits = kPackedDepth;

    constexpr int word_of(int sample) const { return first_bits[sample] / 32; }
    constexpr int shift_of(int sample) const { return first_bits[sample] % 32; }
    constexpr std::uint32_t mask() const { return (1U << bits) - 1; }
    /// What one step of a stored value is worth in the twin.
    constexpr std::uint32_t step() const { return ((1U << kPackedDepth) - 1) / mask(); }
  };

  const char* name;  // GStreamer's
  int words;
  int plane_count;
  std::array<Plane, kMaxPlanes> planes;

  constexpr int pixels() const { return planes[0].samples; }
};

// clang-format off
inline constexpr std::array<Packing, 4> kPackings{{
    {"v210", 4, 3, {{{Component::luma, 6, {10, 32, 52, 74, 96, 116}},
                     {Component::cb, 3, {0, 42, 84}},
                     {Component::cr, 3, {20, 64, 106}}}}},
    {"Y210", 2, 3, {{{Component::luma, 2, {6, 38}},
                     {Component::cb, 1, {22}},
                     {Component::cr, 1, {54}}}}},
    {"Y410", 1, 4, {{{Component::luma, 1, {10}},
                     {Component::cb, 1, {0}},
                     {Component::cr, 1, {20}},
                     {Component::alpha, 1, {30}, 2}}}},
    {"RGB10A2_LE", 1, 4, {{{Component::red, 1, {0}},
                           {Component::green, 1, {10}},
                           {Component::blue, 1, {20}},
                           {Component::alpha, 1, {30}, 2}}}},
}};
// clang-format on

/// Null for other formats.
constexpr const Packing* packing_named(std::string_view name) {
  for (const Packing& packing : kPackings) {
    if (name == packing.name) return &packing;
  }
  return nullptr;
}

/// Without its colorimetry.
constexpr Format planar_twin(const Packing& packing, int width, int height) {
  Format twin{.plane_count = packing.plane_count, .width = width, .packing = &packing};
  for (int index = 0; index < packing.plane_count; ++index) {
    const Packing::Plane& plane = packing.planes[index];
    twin.planes[index] = {.width = ceil_div(width * plane.samples, packing.pixels()),
                          .height = height,
                          .depth = kPackedDepth,
                          .halved_x = plane.samples < packing.pixels(),
                          .components = {plane.component}};
  }
  return twin;
}

/// The planes that a frame has in memory. If it is packed, that is one of words.
constexpr Format as_stored(const Format& format) {
  if (format.packing == nullptr) return format;
  const int words = ceil_div(format.width, format.packing->pixels()) * format.packing->words;
  return {.plane_count = 1,
          .planes = {{{.width = words, .height = format.planes[0].height, .depth = 32}}},
          .width = format.width};
}

}  // namespace cufilters
