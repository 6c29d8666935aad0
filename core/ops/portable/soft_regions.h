// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/ops/portable/stored_samples.h"
#include "core/ops/soft_regions.h"

namespace cufilters {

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
