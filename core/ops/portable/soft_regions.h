// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/ops/portable/stored_samples.h"
#include "core/ops/soft_regions.h"

namespace cufilters {

// These take the centre of a pixel, in the frame.

CUFILTERS_PORTABLE float distance_to_box(const Rectangle& box, float x, float y) {
  const float across = std::max(std::max(box.left - x, x - box.right), 0.0F);
  const float down = std::max(std::max(box.top - y, y - box.bottom), 0.0F);
  return std::sqrt(across * across + down * down);
}

/// To first order, which is exact for a circle and else too little.
CUFILTERS_PORTABLE float distance_to_ellipse(const Outline& outline, float x, float y) {
  const Rectangle& box = outline.box;
  const float radius_x = (box.right - box.left - std::abs(outline.sweep_x)) * 0.5F;
  const float radius_y = (box.bottom - box.top - std::abs(outline.sweep_y)) * 0.5F;
  // In these units it is a unit circle.
  float u = (x - (box.left + box.right) * 0.5F) / radius_x;
  float v = (y - (box.top + box.bottom) * 0.5F) / radius_y;
  if (outline.sweep_x != 0 || outline.sweep_y != 0) {
    const float way_u = outline.sweep_x / radius_x;
    const float way_v = outline.sweep_y / radius_y;
    const float along = (u * way_u + v * way_v) / (way_u * way_u + way_v * way_v);
    const float nearest = std::max(-0.5F, std::min(along, 0.5F));
    u -= nearest * way_u;
    v -= nearest * way_v;
  }
  const float squared = u * u + v * v;
  if (squared <= 1) return 0;
  const float slope_x = u / radius_x;
  const float slope_y = v / radius_y;
  return (squared - std::sqrt(squared)) / std::sqrt(slope_x * slope_x + slope_y * slope_y);
}

/// Bilinear.
CUFILTERS_PORTABLE float coverage_at(const MaskPlace& mask, const std::uint8_t* coverage, float x,
                                     float y) {
  const float u =
      std::max(0.0F, std::min((x - mask.left) * mask.per_column - 0.5F, mask.width - 1.0F));
  const float v =
      std::max(0.0F, std::min((y - mask.top) * mask.per_line - 0.5F, mask.height - 1.0F));
  const int column = static_cast<int>(u);
  const int row = static_cast<int>(v);
  const std::uint8_t* upper = coverage + mask.offset + row * mask.width + column;
  const std::uint8_t* lower = row + 1 < mask.height ? upper + mask.width : upper;
  const int next = column + 1 < mask.width ? 1 : 0;
  const float above = upper[0] + (upper[next] - upper[0]) * (u - column);
  const float below = lower[0] + (lower[next] - lower[0]) * (u - column);
  return (above + (below - above) * (v - row)) / 255;
}

/// For a pixel of the picture, within the outline's reach.
CUFILTERS_PORTABLE std::uint32_t weight_in(const Outline& outline, const std::uint8_t* coverage,
                                           int column, int row) {
  const float x = column + 0.5F;
  const float y = outline.first_line + row * outline.line_step + 0.5F;
  float weight = 0;
  if (outline.shape == Shape::mask) {
    weight = coverage_at(outline.mask, coverage, x, y);
  } else {
    float distance = distance_to_box(outline.box, x, y);
    if (outline.shape == Shape::ellipse) {
      distance = std::max(distance, distance_to_ellipse(outline, x, y));
    }
    if (distance == 0) return kFullWeight;
    if (distance < outline.feather) weight = 1 - distance / outline.feather;
  }
  const float half_up = weight * kFullWeight + 0.5F;
  return static_cast<int>(half_up);
}

template <typename Sample>
CUFILTERS_PORTABLE std::uint32_t weight_of_alpha(const Input& plane, int channel, int x, int y) {
  const PlaneFormat& format = plane.format;
  const std::uint32_t alpha =
      load_value<Sample>(plane.plane.row(y), x * format.channels + channel, format);
  // To repeat its bits stretches it over the whole range.
  return alpha << (16 - format.depth) | alpha >> (2 * format.depth - 16);
}

/// One plane of a WeightedBlend.
struct BlendedPlane {
  BlendedPlane() = default;
  BlendedPlane(const WeightedBlend& op, const Pass& pass, int index)
      : format(pass.inputs[index].format),
        source(pass.inputs[index].plane),
        target(pass.outputs[index].plane),
        weights(pass.inputs.back()),
        copied(format.channels_where(
            [&](Component component) { return op.copies_alpha && component == Component::alpha; })),
        own_pixels(format.channels_where([&](Component component) {
          return format.halved_x && component == Component::luma;
        })) {}

  constexpr const std::uint16_t* upper_weights(int y) const {
    return weights.row(format.halved_y ? 2 * y : y);
  }
  constexpr const std::uint16_t* lower_weights(int y) const {
    return format.halved_y ? weights.row(weights.nearest_y(2 * y + 1)) : weights.row(y);
  }

  /// Calls take(index, weight) for each sample of one of the plane's pixels.
  template <typename Take>
  CUFILTERS_PORTABLE void weigh(int x, int y, const Take& take) const {
    const std::uint16_t* upper = upper_weights(y);
    const std::uint16_t* lower = lower_weights(y);
    const int column = format.halved_x ? 2 * x : x;
    const std::uint32_t first = std::max(upper[column], lower[column]);
    const std::uint32_t second = format.halved_x && column + 1 < weights.width
                                     ? std::max(upper[column + 1], lower[column + 1])
                                     : 0;
    for (int channel = 0; channel < format.channels; ++channel) {
      std::uint32_t weight = std::max(first, second);
      if (has_channel(own_pixels, channel)) weight = channel < 2 ? first : second;
      take(x * format.channels + channel, has_channel(copied, channel) ? 0 : weight);
    }
  }

  /// Without weight, a sample keeps even its unused bits.
  template <typename Sample>
  CUFILTERS_PORTABLE void mix(int index, int y, std::uint32_t weight) const {
    const auto original = load_sample<Sample>(source.row(y), index);
    const std::uint32_t sum = weight * load_value<Sample>(target.row(y), index, format) +
                              (kFullWeight - weight) * value_of(original, format);
    const auto mixed = as_stored<Sample>((sum + kFullWeight / 2) / kFullWeight, format);
    store_sample(target.row(y), index, weight == 0 ? original : mixed);
  }

  PlaneFormat format;
  SourcePlane source;
  TargetPlane target;
  PlaneOf<const std::uint16_t> weights;
  ChannelMask copied = 0;
  ChannelMask own_pixels = 0;  // the two luma samples of packed 4:2:2
};

}  // namespace cufilters
