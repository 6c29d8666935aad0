// SPDX-License-Identifier: LGPL-2.1-or-later
// Each struct does its op's work for one place, when it is called.
#pragma once

#include "core/frame/integers.h"
#include "core/ops/portable/stored_samples.h"
#include "core/ops/weighted_mean.h"

namespace cufilters {

/// Calls visit(Sample{}, Product{}).
template <typename Visit>
void with_product_types(const PlaneFormat& samples, const PlaneFormat& products,
                        const Visit& visit) {
  if (products.sample_bytes() == 4) return visit(std::uint16_t{}, std::uint32_t{});
  with_sample_type(samples, [&](auto sample) { visit(sample, std::uint16_t{}); });
}

template <typename Sample, typename Product>
struct Premultiplier {
  explicit Premultiplier(const Pass& pass)
      : source(pass.inputs[0]),
        pixel_weights(pass.inputs[1]),
        products(pass.outputs[0]),
        weights(pass.outputs[1]) {}

  CUFILTERS_PORTABLE void operator()(int x, int y) const {
    const PlaneFormat& format = source.format;
    const std::uint32_t weight = format.halved_x ? chroma_weight(x, y) : pixel_weights.at(x, y);
    const std::uint32_t value = load_value<Sample>(source.plane.row(y), x, format);
    const std::uint32_t product = (value << (16 - format.depth)) * weight;
    constexpr bool kIsWide = sizeof(Product) == 4;
    products.at(x, y) = kIsWide ? product : (product + 0x8000) >> 16;
    weights.at(x, y) = kIsWide ? weight << 16 : weight;
  }

  /// The mean of its pixels', rounded up.
  CUFILTERS_PORTABLE std::uint32_t chroma_weight(int x, int y) const {
    const bool halved_y = source.format.halved_y;
    const std::uint16_t* upper = pixel_weights.row(halved_y ? 2 * y : y);
    const std::uint16_t* lower =
        halved_y ? pixel_weights.row(pixel_weights.nearest_y(2 * y + 1)) : upper;
    const int left = 2 * x;
    const int right = pixel_weights.nearest_x(left + 1);
    return (upper[left] + upper[right] + lower[left] + lower[right] + 3) / 4;
  }

  Input source;
  PlaneOf<const std::uint16_t> pixel_weights;
  PlaneOf<Product> products;
  PlaneOf<Product> weights;
};

template <typename Sample, typename Product>
struct Unpremultiplier {
  explicit Unpremultiplier(const Pass& pass)
      : source(pass.inputs[0]),
        products(pass.inputs[1]),
        weights(pass.inputs[2]),
        target(pass.target) {}

  CUFILTERS_PORTABLE void operator()(int x, int y) const {
    const PlaneFormat& format = source.format;
    const float weight = weights.at(x, y);
    const float levels = format.max_value() + 1;
    const float mean = products.at(x, y) * levels / std::max(weight, 1.0F);
    const int value = static_cast<int>(std::min(mean + 0.5F, levels - 1));
    const int original = load_value<Sample>(source.plane.row(y), x, format);
    store_value<Sample>(target.row(y), x, format, weight > 0 ? value : original);
  }

  Input source;
  PlaneOf<const Product> products;
  PlaneOf<const Product> weights;
  TargetPlane target;
};

/// Its place is a column, and a stretch of that. A box's sums are exact.
struct WideBlurrer {
  static constexpr int kStretch = 32;

  WideBlurrer(const WideBlur& blur, const Pass& pass)
      : op(blur), source(pass.inputs[0]), target(pass.outputs[0]), border(pass.border) {}

  int stretches() const { return ceil_div(source.height, kStretch); }

  CUFILTERS_PORTABLE void operator()(int x, int stretch) const {
    const int top = stretch * kStretch;
    const int bottom = std::min(top + kStretch, source.height);
    double sum = 0;
    for (int y = top; y < bottom; ++y) {
      if (op.is_box && y > top) {
        sum += value(x, y + op.radius) - value(x, y - op.radius - 1);
      } else {
        sum = 0;
        for (int tap = 0; tap <= 2 * op.radius; ++tap) {
          sum += value(x, y - op.radius + tap) * (op.is_box ? 1.0F : op.taps[tap]);
        }
      }
      const double mean = op.is_box ? sum / counted(y) : sum;
      const double half_up = mean + 0.5;
      target.at(y, x) = static_cast<std::uint32_t>(half_up);
    }
  }

  CUFILTERS_PORTABLE double value(int x, int y) const {
    const int row = source_index(y, source.height, border);
    return row == kNoSample ? 0 : source.at(x, row);
  }

  /// It cancels in the quotient, but keeps the values' bits in use.
  CUFILTERS_PORTABLE int counted(int y) const {
    if (repeats_samples(border)) return 2 * op.radius + 1;
    return source.nearest_y(y + op.radius) - source.nearest_y(y - op.radius) + 1;
  }

  WideBlur op;
  PlaneOf<const std::uint32_t> source;
  PlaneOf<std::uint32_t> target;
  Border border;
};

}  // namespace cufilters
