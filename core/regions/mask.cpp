// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/regions/mask.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace cufilters {
namespace {

constexpr int kCovered = 255;

/// Samples along one side of a mask. They may lie beyond it.
struct Stretch {
  double origin;  // the place of sample 0, in pixels
  double pitch;   // pixels for each sample
  double begin;
  double end;

  int first() const { return static_cast<int>(begin); }
  int size() const { return static_cast<int>(end - begin); }

  /// Their first pixel, and their length in whole pixels.
  std::pair<std::int64_t, std::int64_t> pixels() const {
    constexpr double kAllowance = 1e-6;
    const auto from = static_cast<std::int64_t>(std::floor(origin + begin * pitch + kAllowance));
    return {from, static_cast<std::int64_t>(std::ceil(origin + end * pitch - kAllowance)) - from};
  }

  /// With room for growth within the frame, and for the ramp at its edge. Without growth, the mask
  /// ends where its area does.
  Stretch padded(double growth, int samples, int frame_side) const {
    const double room = std::ceil(growth / pitch) + 1;
    const double least = growth > 0 ? std::floor(-origin / pitch) - 1 : 0;
    const double most = growth > 0 ? std::ceil((frame_side - origin) / pitch) + 1 : samples;
    return {origin, pitch, std::min(begin, std::max(begin - room, least)),
            std::max(end, std::min(end + room, most))};
  }
};

struct Part {
  Stretch x;
  Stretch y;

  Area pixels() const {
    const auto [left, width] = x.pixels();
    const auto [top, height] = y.pixels();
    return {left, top, width, height};
  }
};

std::optional<Part> part_inside(const Mask& mask) {
  Rectangle found{mask.width, mask.height, 0, 0};
  for (int y = 0; y < mask.height; ++y) {
    const std::span row =
        std::span(mask.inside).subspan(std::size_t{1} * y * mask.width, mask.width);
    const auto first = std::find(row.begin(), row.end(), 1);
    if (first == row.end()) continue;
    const auto end = std::find(row.rbegin(), row.rend(), 1).base();
    found = {std::min<int>(found.left, first - row.begin()), std::min(found.top, y),
             std::max<int>(found.right, end - row.begin()), y + 1};
  }
  if (found.bottom == 0) return std::nullopt;
  const auto stretch = [](double origin, double length, int samples, double begin, double end) {
    return Stretch{origin, length / samples, begin, end};
  };
  return Part{stretch(mask.area.x, mask.area.width, mask.width, found.left, found.right),
              stretch(mask.area.y, mask.area.height, mask.height, found.top, found.bottom)};
}

/// Copies the mask where the part has it.
void draw(const Mask& mask, const Part& part, std::span<std::uint8_t> samples) {
  const int left = std::max(part.x.first(), 0);
  const int right = std::min(part.x.first() + part.x.size(), mask.width);
  const int bottom = std::min(part.y.first() + part.y.size(), mask.height);
  for (int y = std::max(part.y.first(), 0); y < bottom; ++y) {
    const auto row = mask.inside.begin() + std::ptrdiff_t{y} * mask.width;
    const int offset = (y - part.y.first()) * part.x.size() + left - part.x.first();
    std::transform(row + left, row + right, samples.begin() + offset,
                   [](std::uint8_t inside) { return inside * kCovered; });
  }
}

/// For each sample, how many rows away its column is covered; at least `height` if it never is.
std::vector<int> column_distances(std::span<const std::uint8_t> samples, int width, int height) {
  const int count = width * height;
  std::vector<int> rows(count);
  for (int i = 0; i < count; ++i) {
    rows[i] = samples[i] != 0 ? 0 : (i < width ? height : rows[i - width] + 1);
  }
  for (int i = count - width; i-- > 0;) rows[i] = std::min(rows[i], rows[i + width] + 1);
  return rows;
}

/// Felzenszwalb and Huttenlocher's distance transform: along a row, the squared distance is the
/// lowest of one parabola for each column.
void grow(const Part& part, const MaskGrowth& growth, std::span<std::uint8_t> samples) {
  struct Parabola {
    double x;
    double height;
    double lowest_from;
  };
  const int width = part.x.size();
  const std::vector<int> rows = column_distances(samples, width, part.y.size());
  std::vector<Parabola> lowest;
  for (int start = 0; start < std::ssize(rows); start += width) {
    lowest.clear();
    for (int column = 0; column < width; ++column) {
      if (rows[start + column] >= part.y.size()) continue;
      const double down = rows[start + column] * part.y.pitch;
      Parabola next{column * part.x.pitch, down * down, -HUGE_VAL};
      for (; !lowest.empty(); lowest.pop_back()) {
        const Parabola& last = lowest.back();
        next.lowest_from = ((next.height - last.height) / (next.x - last.x) + next.x + last.x) / 2;
        if (next.lowest_from > last.lowest_from) break;
      }
      lowest.push_back(next);
    }

    std::size_t nearest = 0;
    for (int column = 0; column < width; ++column) {
      const double x = column * part.x.pitch;
      while (nearest + 1 < lowest.size() && lowest[nearest + 1].lowest_from < x) ++nearest;
      const double across = x - lowest[nearest].x;
      const double beyond = std::sqrt(across * across + lowest[nearest].height) - growth.margin;
      if (beyond <= 0) {
        samples[start + column] = kCovered;
      } else if (beyond < growth.feather) {
        samples[start + column] = std::lround(kCovered * (1 - beyond / growth.feather));
      }
    }
  }
}

}  // namespace

Area Mask::extent() const {
  const std::optional<Part> part = part_inside(*this);
  return part ? part->pixels() : Area{};
}

std::optional<Covered> cover(const Mask& mask, const MaskGrowth& growth,
                             std::vector<std::uint8_t>& coverage) {
  const Part inside = part_inside(mask).value();
  const double pixels = growth.margin + growth.feather;
  const Part part{inside.x.padded(pixels, mask.width, growth.frame_width),
                  inside.y.padded(pixels, mask.height, growth.frame_height)};
  const std::size_t offset = coverage.size();
  const double count = (part.x.end - part.x.begin) * (part.y.end - part.y.begin);
  if (count > static_cast<double>(kMostMaskSamples - offset)) return std::nullopt;

  coverage.resize(offset + static_cast<std::size_t>(count));
  const std::span samples = std::span(coverage).subspan(offset);
  draw(mask, part, samples);
  if (pixels > 0) grow(part, growth, samples);
  return Covered{{.offset = static_cast<int>(offset),
                  .width = part.x.size(),
                  .height = part.y.size(),
                  .left = static_cast<float>(part.x.origin + part.x.begin * part.x.pitch),
                  .top = static_cast<float>(part.y.origin + part.y.begin * part.y.pitch),
                  .per_column = static_cast<float>(1 / part.x.pitch),
                  .per_line = static_cast<float>(1 / part.y.pitch)},
                 part.pixels()};
}

}  // namespace cufilters
