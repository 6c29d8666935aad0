// SPDX-License-Identifier: LGPL-2.1-or-later
// Raises the weights of an area to an outline's. The floats are worked in the order of
// cuda/ops/soft_regions.cu.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include "core/ops/portable/portable.h"
#include "core/ops/soft_regions.h"
#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

using Weights = PlaneOf<std::uint16_t>;
using Floats = Vector<float>;

inline constexpr int kStep = kLanes<float>;

inline float centre_of_row(const Outline& outline, int row) {
  return outline.first_line + row * outline.line_step + 0.5F;
}

/// Takes shares within 0 and 1 for the pixels from `first` on, and leaves out those from `end` on.
HWY_INLINE void raise_weights(Floats shares, std::uint16_t* row, int first, int end) {
  const auto own = to_int(shares * splat<float>(kFullWeight) + splat(0.5F));
  if (first + kStep <= end) return store(hn::Max(own, load_as<int>(row + first)), row + first);
  std::array<std::uint16_t, kStep> weights;
  store(own, weights.data());
  for (int x = first; x < end; ++x) row[x] = std::max(row[x], weights[x - first]);
}

// These take the centres of pixels, in the frame.

HWY_INLINE Floats distance_to_box(const Rectangle& box, Floats x, float y) {
  const Floats across =
      hn::Max(hn::Max(splat<float>(box.left) - x, x - splat<float>(box.right)), splat(0.0F));
  const float down = std::max({box.top - y, y - box.bottom, 0.0F});
  return down == 0 ? across : hn::Sqrt(across * across + splat(down * down));
}

HWY_INLINE Floats distance_to_ellipse(const Outline& outline, Floats x, float y) {
  const Rectangle& box = outline.box;
  const float radius_x = (box.right - box.left - std::abs(outline.sweep_x)) * 0.5F;
  const float radius_y = (box.bottom - box.top - std::abs(outline.sweep_y)) * 0.5F;
  Floats u = (x - splat((box.left + box.right) * 0.5F)) / splat(radius_x);
  Floats v = splat((y - (box.top + box.bottom) * 0.5F) / radius_y);
  if (outline.sweep_x != 0 || outline.sweep_y != 0) {
    const Floats way_u = splat(outline.sweep_x / radius_x);
    const Floats way_v = splat(outline.sweep_y / radius_y);
    const Floats along = (u * way_u + v * way_v) / (way_u * way_u + way_v * way_v);
    const Floats nearest = hn::Max(splat(-0.5F), hn::Min(along, splat(0.5F)));
    u -= nearest * way_u;
    v -= nearest * way_v;
  }
  const Floats squared = u * u + v * v;
  const Floats slope_x = u / splat(radius_x);
  const Floats slope_y = v / splat(radius_y);
  return hn::IfThenElseZero(
      squared > splat(1.0F),
      (squared - hn::Sqrt(squared)) / hn::Sqrt(slope_x * slope_x + slope_y * slope_y));
}

inline void raise_to_shape(const Outline outline, const Rectangle area, const Weights weights) {
  // In floats, only these are sure to have no gap in a row.
  const bool is_convex =
      outline.shape == Shape::rectangle || (outline.sweep_x == 0 && outline.sweep_y == 0);
  for (int row = area.top; row < area.bottom; ++row) {
    const float y = centre_of_row(outline, row);
    int left = area.left;
    int right = area.right;
    /// Returns whether the rest of the row is wholly inside as far as this side goes.
    const auto raise_from = [&](int first) HWY_ATTR {
      const Floats x = splat<float>(first) + hn::Iota(Full<float>(), 0.5F);
      Floats distance = distance_to_box(outline.box, x, y);
      if (outline.shape == Shape::ellipse) {
        distance = hn::Max(distance, distance_to_ellipse(outline, x, y));
      }
      const auto is_inside = distance == splat(0.0F);
      const Floats feather = splat(outline.feather);
      const Floats faded = hn::IfThenElseZero(distance < feather, splat(1.0F) - distance / feather);
      raise_weights(hn::IfThenElse(is_inside, splat(1.0F), faded), weights.row(row), first,
                    area.right);
      return is_convex && hn::AllTrue(Full<float>(), is_inside);
    };
    for (bool is_done = false; left < right && !is_done; left += kStep) is_done = raise_from(left);
    for (bool is_done = false; left < right && !is_done; right -= kStep) {
      is_done = raise_from(std::max(left, right - kStep));
    }
    if (left < right) std::fill_n(&weights.at(left, row), right - left, kFullWeight);
  }
}

/// Enlarges masks bilinearly. Each of a mask's rows is enlarged once for all the rows near it.
class MaskEnlarger {
 public:
  MaskEnlarger(const Tile& tile, const std::uint8_t* coverage)
      : coverage_(coverage),
        columns_(tile.scratch.take_stale<int>(tile.width)),
        parts_(tile.scratch.take_stale<float>(tile.width)),
        above_(tile.scratch.take<float>(tile.width + kStep)),
        below_(tile.scratch.take<float>(tile.width + kStep)) {}

  void raise_to_mask(const Outline& outline, const Rectangle area, const Weights weights) {
    const MaskPlace mask = outline.mask;
    const int width = area.right - area.left;
    for (int x = 0; x < width; ++x) {
      const float u = place_of(area.left + x + 0.5F - mask.left, mask.per_column, mask.width);
      columns_[x] = static_cast<int>(u);
      parts_[x] = u - columns_[x];
    }
    int enlarged = -2;
    for (int y = area.top; y < area.bottom; ++y) {
      const float v = place_of(centre_of_row(outline, y) - mask.top, mask.per_line, mask.height);
      const int row = static_cast<int>(v);
      if (row == enlarged + 1) std::swap(above_, below_);
      if (row > enlarged + 1) enlarge(mask, row, width, above_);
      if (row != enlarged) enlarge(mask, std::min(row + 1, mask.height - 1), width, below_);
      enlarged = row;
      mix_rows(v - row, width, &weights.at(area.left, y));
    }
  }

 private:
  static float place_of(float offset, float samples_per_pixel, int samples) {
    return std::max(0.0F, std::min(offset * samples_per_pixel - 0.5F, samples - 1.0F));
  }

  void enlarge(const MaskPlace mask, int row, int width, float* __restrict values) const {
    const std::uint8_t* samples = coverage_ + mask.offset + row * mask.width;
    for (int x = 0; x < width; ++x) {
      const int first = samples[columns_[x]];
      values[x] = first + (samples[std::min(columns_[x] + 1, mask.width - 1)] - first) * parts_[x];
    }
  }

  void mix_rows(float part, int width, std::uint16_t* weights) const {
    const float* above = above_;
    const float* below = below_;
    for (int x = 0; x < width; x += kStep) {
      const Floats first = load(above + x);
      raise_weights((first + (load(below + x) - first) * splat(part)) / splat(255.0F), weights, x,
                    width);
    }
  }

  const std::uint8_t* coverage_;
  // For each pixel of a row.
  int* columns_;  // the first of its two samples
  float* parts_;  // the second one's weight
  float* above_;
  float* below_;
};

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
