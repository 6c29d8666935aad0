// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/redaction.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "tests/reference/reference.h"

namespace cufilters::test {
namespace {

/// The frame's pixels that one sample stands for, along one side.
using PixelsOfSample = std::vector<int>;

/// One side of a box, and the samples with a pixel in it.
struct BoxSide {
  struct Sample {
    int index;
    int cell;
    double place;  // among the cells' centres
  };

  BoxSide(double start, double length, int cells, const std::vector<PixelsOfSample>& all,
          int frame_side) {
    for (int index = 0; index < std::ssize(all); ++index) {
      const PixelsOfSample& pixels = all[index];
      const auto is_inside = [&](int pixel) {
        return pixel >= start && pixel < start + length && pixel < frame_side;
      };
      if (std::ranges::none_of(pixels, is_inside)) continue;
      const double centre = (pixels.front() + pixels.back() + 1) / 2.0;
      samples.push_back({index,
                         static_cast<int>(std::max(pixels.front() - start, 0.0) * cells / length),
                         (centre - start) * cells / length - 0.5});
    }
    for (Sample& sample : samples) {
      sample.place = std::clamp<double>(sample.place, samples.front().cell, samples.back().cell);
    }
  }

  std::vector<Sample> samples;
};

std::vector<PixelsOfSample> pixels_of_samples(int count, int step, int first_line, int line_step) {
  std::vector<PixelsOfSample> all(count);
  for (int pixel = 0; pixel < count * step; ++pixel)
    all[pixel / step].push_back(first_line + pixel * line_step);
  return all;
}

int cells_along(double side, double longer, int most) {
  const double along_longer = std::max(1.0, std::min<double>(most, std::floor(longer / 4)));
  return static_cast<int>(
      std::max(1.0, std::min(std::round(along_longer * side / longer), std::floor(side / 4))));
}

double fill_level(unsigned colour, Component component, VideoInfo info) {
  if (info.format->is_gray()) info.matrix = YuvMatrix::bt601;
  const auto light = [&](int shift) { return (colour >> shift & 0xFF) / 255.0; };
  const double luma = info.red_share() * light(16) +
                      (1 - info.red_share() - info.blue_share()) * light(8) +
                      info.blue_share() * light(0);
  const int levels = info.format->max_value() + 1;
  const double swing = info.limited_range ? levels * 224.0 / 256 : levels - 1;
  if (component == Component::cb)
    return levels / 2.0 + swing * (light(0) - luma) / (2 - 2 * info.blue_share());
  if (component == Component::cr)
    return levels / 2.0 + swing * (light(16) - luma) / (2 - 2 * info.red_share());
  const std::map<Component, double> lights{{Component::luma, luma},
                                           {Component::red, light(16)},
                                           {Component::green, light(8)},
                                           {Component::blue, light(0)}};
  return info.black() + (info.white() - info.black()) * lights.at(component);
}

using CellMeans = std::map<std::pair<int, int>, double>;

CellMeans rounded_means(const Plane& plane, const BoxSide& across, const BoxSide& down) {
  CellMeans sums;
  CellMeans counts;
  for (const BoxSide::Sample& y : down.samples) {
    for (const BoxSide::Sample& x : across.samples) {
      sums[{x.cell, y.cell}] += plane.at(x.index, y.index);
      ++counts[{x.cell, y.cell}];
    }
  }
  for (auto& [cell, sum] : sums) sum = std::floor(sum / counts[cell] + 0.5);
  return sums;
}

/// A place may be taken up to a 256th of a cell too early, and the mix across is rounded.
Allowed between_means(const CellMeans& means, double x, double y, int max_value) {
  std::vector<double> values;
  for (const double u : {std::floor(x * 256 - 1e-6) / 256, x}) {
    for (const double v : {std::floor(y * 256 - 1e-6) / 256, y}) {
      double sum = 0;
      double total = 0;
      for (int row = static_cast<int>(std::floor(v)); row < v + 1; ++row) {
        for (int column = static_cast<int>(std::floor(u)); column < u + 1; ++column) {
          const auto mean = means.find({column, row});
          if (mean == means.end()) continue;
          const double weight = (1 - std::abs(u - column)) * (1 - std::abs(v - row));
          sum += weight * mean->second;
          total += weight;
        }
      }
      values.push_back(sum / total);
    }
  }
  return rounded(std::ranges::min(values) - 0.5, std::ranges::max(values) + 0.5, 0, 0, max_value);
}

void draw_box(const RedactSettings& settings, const Picture& picture, const Area& box,
              Component component, Grid<Allowed>& result) {
  const VideoInfo& info = picture.info;
  const Plane& plane = picture.components.at(component);
  const FieldPlace field = picture.field.value_or(FieldPlace{0, info.height});
  const auto longer = static_cast<double>(std::max(box.width, box.height));
  const BoxSide across(box.x, box.width, cells_along(box.width, longer, settings.cells),
                       pixels_of_samples(plane.width(), info.format->step_x(component), 0, 1),
                       info.width);
  const BoxSide down(box.y, box.height, cells_along(box.height, longer, settings.cells),
                     pixels_of_samples(plane.height(), info.format->step_y(component), field.parity,
                                       picture.field ? 2 : 1),
                     field.frame_height);
  const CellMeans means = rounded_means(plane, across, down);
  const double fill = fill_level(settings.color, component, info);

  for (const BoxSide::Sample& y : down.samples) {
    for (const BoxSide::Sample& x : across.samples) {
      Allowed& allowed = result.at(x.index, y.index);
      if (settings.style == RedactSettings::Style::fill) {
        allowed = rounded(fill - 0.01, fill + 0.01, 0, 0, info.format->max_value());
      } else if (settings.style == RedactSettings::Style::pixelate) {
        allowed = exactly(static_cast<int>(means.at({x.cell, y.cell})));
      } else {
        allowed = between_means(means, x.place, y.place, info.format->max_value());
      }
    }
  }
}

}  // namespace

Expectation redacted_picture(const RedactSettings& settings, const Picture& picture,
                             std::vector<Area> boxes) {
  // The larger box, whose cells are the coarser, covers the smaller.
  std::ranges::sort(boxes, {}, [](const Area& box) {
    return std::tuple(std::max(box.width, box.height), box.y, box.x, box.height, box.width);
  });
  Expectation expectation = unchanged(picture);
  for (auto& [component, result] : expectation) {
    if (component == Component::alpha || component == Component::padding) continue;
    for (const Area& box : boxes) draw_box(settings, picture, box, component, result);
  }
  return expectation;
}

Expectation redacted(const RedactSettings& settings, const Picture& frame,
                     const std::vector<Area>& boxes) {
  return by_field(frame, frame.info, [&](const Picture& picture) {
    return redacted_picture(settings, picture, boxes);
  });
}

}  // namespace cufilters::test
