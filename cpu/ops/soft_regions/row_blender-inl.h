// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "core/ops/portable/soft_regions.h"
#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

/// Blends a tile's rows. Most of a row's pixels lie in long stretches that are wholly on one side.
template <typename Sample>
class RowBlender {
 public:
  RowBlender(const BlendedPlane& plane, const Tile& tile)
      : plane_(plane),
        step_(plane.format.halved_x ? 2 : 1),
        left_(tile.left),
        right_(tile.left + tile.width),
        own_(tile.scratch.take_stale<std::uint16_t>(tile.samples())) {}

  void blend(int y) const {
    const std::uint16_t* upper = plane_.upper_weights(y);
    const std::uint16_t* lower = plane_.lower_weights(y);
    const int run = kWeightsOfRun / step_;
    const int last = std::min(right_, plane_.weights.width / step_) - run;
    int begin = left_;
    Side side = Side::both;
    int x = left_;
    for (; x <= last; x += run) {
      const Side next = side_of(upper + x * step_, lower + x * step_);
      if (next == side) continue;
      blend_stretch(side, y, std::exchange(begin, x), x);
      side = next;
    }
    blend_stretch(side, y, begin, x);
    mix(y, x, right_);
  }

 private:
  static constexpr int kWeightsOfRun = std::max(16, kLanes<std::uint16_t>);
  enum class Side { outside, inside, both };

  static HWY_INLINE Side side_of(const std::uint16_t* upper, const std::uint16_t* lower) {
    const Full<std::uint16_t> d;
    const auto full = splat<std::uint16_t>(kFullWeight);
    auto any = hn::Zero(d);
    auto all = full;
    for (int x = 0; x < kWeightsOfRun; x += kLanes<std::uint16_t>) {
      any = hn::Or3(any, load(upper + x), load(lower + x));
      all = hn::And(all, hn::And(load(upper + x), load(lower + x)));
    }
    if (hn::AllTrue(d, any == hn::Zero(d))) return Side::outside;
    return hn::AllTrue(d, all == full) ? Side::inside : Side::both;
  }

  void blend_stretch(Side side, int y, int left, int right) const {
    const int pixel_bytes = plane_.format.pixel_bytes();
    if (side == Side::outside) {
      std::memcpy(plane_.target.row(y) + left * pixel_bytes,
                  plane_.source.row(y) + left * pixel_bytes, (right - left) * pixel_bytes);
    } else if (side == Side::both || plane_.copied != 0) {
      mix(y, left, right);
    }
  }

  void mix(int y, int left, int right) const {
    if (left == right) return;
    const std::uint16_t* weights = weights_of_samples(y, left, right);
    const BlendedPlane plane = plane_;  // which no store can change, so the compiler uses vectors
    const int first = left * plane.format.channels;
    const int count = (right - left) * plane.format.channels;
    for (int index = 0; index < count; ++index) plane.mix<Sample>(first + index, y, weights[index]);
  }

  const std::uint16_t* weights_of_samples(int y, int left, int right) const {
    const int channels = plane_.format.channels;
    if (channels == 1 && step_ == 1 && plane_.copied == 0) return plane_.upper_weights(y) + left;
    const int whole = std::min(right, plane_.weights.width / step_);
    if (channels == 1) spread<1>(y, left, whole);
    if (channels == 2) spread<2>(y, left, whole);
    if (channels == 3) spread<3>(y, left, whole);
    if (channels == 4) spread<4>(y, left, whole);
    for (int x = whole; x < right; ++x) {
      plane_.weigh(
          x, y, [&](int index, std::uint32_t weight) { own_[index - left * channels] = weight; });
    }
    return own_;
  }

  /// As BlendedPlane::weigh(), for pixels whose weights are all there.
  template <int Channels>
  void spread(int y, int left, int right) const {
    std::array<std::uint16_t, Channels> of_first;
    std::array<std::uint16_t, Channels> of_second;
    for (int channel = 0; channel < Channels; ++channel) {
      const bool is_own = has_channel(plane_.own_pixels, channel);
      const std::uint16_t taken = has_channel(plane_.copied, channel) ? 0 : kFullWeight;
      of_first[channel] = is_own && channel >= 2 ? 0 : taken;
      of_second[channel] = is_own && channel < 2 ? 0 : taken;
    }
    const std::uint16_t* upper = plane_.upper_weights(y) + left * step_;
    const std::uint16_t* lower = plane_.lower_weights(y) + left * step_;
    std::uint16_t* __restrict own = own_;
    const auto spread_by = [&](auto step) HWY_ATTR {
      for (std::ptrdiff_t x = 0; x < right - left; ++x) {
        const std::uint16_t first = std::max(upper[x * step], lower[x * step]);
        const std::uint16_t second =
            std::max(upper[x * step + step - 1], lower[x * step + step - 1]);
        for (int channel = 0; channel < Channels; ++channel) {
          own[x * Channels + channel] =
              std::max<std::uint16_t>(first & of_first[channel], second & of_second[channel]);
        }
      }
    };
    step_ == 1 ? spread_by(std::integral_constant<int, 1>())
               : spread_by(std::integral_constant<int, 2>());
  }

  const BlendedPlane& plane_;
  int step_;  // weights for each pixel
  int left_;
  int right_;
  std::uint16_t* own_;
};

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
