// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/portable/soft_regions.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

#include "cpu/runtime/kernel.h"

namespace cufilters::cpu {
namespace {

void raise_row(const Outline outline, const std::uint8_t* coverage, int y, int left, int right,
               std::uint16_t* weights) {
  /// Returns whether the pixel is wholly inside.
  const auto raise = [&](int x) {
    const std::uint32_t weight = weight_in(outline, coverage, x, y);
    weights[x] = std::max<std::uint32_t>(weights[x], weight);
    return weight == kFullWeight;
  };
  // In floats, only these are sure to have no gap in a row.
  const bool is_convex =
      outline.shape == Shape::rectangle ||
      (outline.shape == Shape::ellipse && outline.sweep_x == 0 && outline.sweep_y == 0);
  if (!is_convex) {
    for (int x = left; x < right; ++x) raise(x);
    return;
  }
  while (left < right && !raise(left)) ++left;
  while (left < right && !raise(right - 1)) --right;
  std::fill(weights + left, weights + right, kFullWeight);
}

template <typename Sample>
void weigh_tile(const RegionWeights op, const Tile& tile) {
  const Input alpha = tile.pass.inputs[0];
  const int left = tile.left;
  const int right = left + tile.width;
  for (int y = tile.top; y < tile.bottom; ++y) {
    tile.cancellation.throw_if_requested();
    auto* weights = tile.pass.outputs[0].values<std::uint16_t>(y);
    if (op.alpha_channel == RegionWeights::kNoAlpha) {
      std::fill(weights + left, weights + right, 0);
    } else {
      for (int x = left; x < right; ++x)
        weights[x] = weight_of_alpha<Sample>(alpha, op.alpha_channel, x, y);
    }
    for (const Outline& outline : RegionWeights::outlines_of(tile.pass)) {
      if (!outline.reach.meets(left, y, right, y + 1)) continue;
      raise_row(outline, RegionWeights::coverage_of(tile.pass), y,
                std::max(left, outline.reach.left), std::min(right, outline.reach.right), weights);
    }
    if (!op.inverted) continue;
    for (int x = left; x < right; ++x) weights[x] = kFullWeight - weights[x];
  }
}

constexpr int kWeightsOfRun = 32;

/// The plane is a copy, which no store can change. That lets the compiler use vectors.
template <typename Sample>
void mix_run(const BlendedPlane plane, int y, int left, int right) {
  const int first = left * plane.format.channels;
  const int count = (right - left) * plane.format.channels;
  const std::uint16_t* weights = plane.upper_weights(y) + left;
  std::array<std::uint16_t, std::size_t{kWeightsOfRun} * kMaxChannels> own;
  if (plane.format.channels > 1 || plane.format.halved_x || plane.copied != 0) {
    for (int x = left; x < right; ++x) {
      plane.weigh(x, y, [&](int index, std::uint32_t weight) { own[index - first] = weight; });
    }
    weights = own.data();
  }
  for (int index = 0; index < count; ++index) plane.mix<Sample>(first + index, y, weights[index]);
}

/// Most runs of pixels lie wholly on one side.
template <typename Sample>
void blend_row(const BlendedPlane plane, int y, int left, int right) {
  const int step = plane.format.halved_x ? 2 : 1;
  const int channels = plane.format.channels;
  const int pixel_bytes = plane.format.pixel_bytes();
  const std::uint16_t* upper = plane.upper_weights(y);
  const std::uint16_t* lower = plane.lower_weights(y);
  int x = left;
  for (; x * step + kWeightsOfRun <= std::min(right * step, plane.weights.width);
       x += kWeightsOfRun / step) {
    std::uint16_t any = 0;
    std::uint16_t all = kFullWeight;
    for (int i = 0; i < kWeightsOfRun; ++i) {
      any |= upper[x * step + i] | lower[x * step + i];
      all &= upper[x * step + i] & lower[x * step + i];
    }
    const int end = x + kWeightsOfRun / step;
    if (any == 0) {
      const int offset = x * pixel_bytes;
      std::memcpy(plane.target.row(y) + offset, plane.source.row(y) + offset,
                  end * pixel_bytes - offset);
    } else if (all != kFullWeight) {
      mix_run<Sample>(plane, y, x, end);
    } else if (plane.copied != 0) {
      const int channel = std::countr_zero(plane.copied);
      for (int pixel = x; pixel < end; ++pixel) plane.mix<Sample>(pixel * channels + channel, y, 0);
    }
  }
  mix_run<Sample>(plane, y, x, right);
}

}  // namespace

template <>
void run(const RegionWeights& op, const Pass& pass, Driver& driver) {
  with_sample_type(pass.inputs[0].format, [&]<typename Sample>(Sample) {
    driver.for_each_tile(pass, {}, [&](const Tile& tile) { weigh_tile<Sample>(op, tile); });
  });
}

template <>
void run(const WeightedBlend& op, const Pass& pass, Driver& driver) {
  for (int index = 0; index < std::ssize(pass.outputs); ++index) {
    const BlendedPlane plane(op, pass, index);
    with_sample_type(plane.format, [&]<typename Sample>(Sample) {
      driver.for_each_tile({plane.format, plane.source, plane.target}, {}, [&](const Tile& tile) {
        for (int y = tile.top; y < tile.bottom; ++y) {
          blend_row<Sample>(plane, y, tile.left, tile.left + tile.width);
        }
      });
    });
  }
}

}  // namespace cufilters::cpu
