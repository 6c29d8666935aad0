// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/regions.h"

#include <algorithm>
#include <cmath>

namespace cufilters::test {
namespace {

double faded(double distance, double feather) {
  if (distance <= 0) return 1;
  return distance < feather ? 1 - distance / feather : 0;
}

/// Of `weight_at(x, y)`, which takes the pixels' centres.
template <typename WeightAt>
Signal at_centres(const VideoInfo& info, WeightAt weight_at) {
  return make_grid(info.width, info.height,
                   [&](int x, int y) -> double { return weight_at(x + 0.5, y + 0.5); });
}

/// The row of a component that has a line's samples. A field may lack the last.
int row_of_line(const VideoInfo& info, Component component, int line) {
  const int fields = info.scan == Scan::interlaced ? 2 : 1;
  return line / fields / info.format->step_y(component) * fields + line % fields;
}

}  // namespace

Picture confined(const Picture& whole, const Picture& input, const std::vector<Area>& areas,
                 bool inverted) {
  const VideoInfo& info = input.info;
  Picture result = input;
  for (int y = 0; y < info.height; ++y) {
    for (int x = 0; x < info.width; ++x) {
      const bool inside = std::ranges::any_of(areas, [&](const Area& area) {
        return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
      });
      if (inside == inverted) continue;
      for (auto& [component, plane] : result.components) {
        const int column = x / info.format->step_x(component);
        const int row = row_of_line(info, component, y);
        if (row < plane.height())
          plane.at(column, row) = whole.components.at(component).at(column, row);
      }
    }
  }
  return result;
}

Signal rectangle_weights(const VideoInfo& info, const Area& box, double feather) {
  return at_centres(info, [&](double x, double y) {
    const double nearest_x = std::clamp<double>(x, box.x, box.x + box.width);
    const double nearest_y = std::clamp<double>(y, box.y, box.y + box.height);
    return faded(std::hypot(x - nearest_x, y - nearest_y), feather);
  });
}

Signal ellipse_weights(const VideoInfo& info, const Area& box, double feather) {
  const double radius_x = static_cast<double>(box.width) / 2;
  const double radius_y = static_cast<double>(box.height) / 2;
  return at_centres(info, [&](double x, double y) {
    const double radii = std::hypot((x - box.x) / radius_x - 1, (y - box.y) / radius_y - 1);
    return faded((radii - 1) * radius_x, feather);
  });
}

Signal mask_weights(const VideoInfo& info, const Mask& mask) {
  const auto tent = [](double place, double start, double length, int samples, int sample) {
    const double among_samples =
        std::clamp((place - start) / length * samples - 0.5, 0.0, samples - 1.0);
    return place < start || place > start + length
               ? 0
               : std::max(0.0, 1 - std::abs(among_samples - sample));
  };
  return at_centres(info, [&](double x, double y) {
    double weight = 0;
    for (int index = 0; index < mask.width * mask.height; ++index) {
      if (mask.inside[index] == 0) continue;
      weight += tent(x, mask.area.x, mask.area.width, mask.width, index % mask.width) *
                tent(y, mask.area.y, mask.area.height, mask.height, index / mask.width);
    }
    return weight;
  });
}

Signal largest_of(const std::vector<Signal>& weights) {
  return make_grid(weights.front().width(), weights.front().height(), [&](int x, int y) {
    double largest = 0;
    for (const Signal& one : weights) largest = std::max(largest, one.at(x, y));
    return largest;
  });
}

Signal one_minus(const Signal& weights) {
  return transformed(weights, [](double weight) { return 1 - weight; });
}

Expectation blended(const Expectation& whole, const Picture& input, const Signal& weights) {
  return blended(whole, unchanged(input), input.info, weights);
}

Expectation blended(const Expectation& whole, const Expectation& rest, const VideoInfo& info,
                    const Signal& weights) {
  Expectation expectation;
  for (const auto& entry : rest) {
    const Component component = entry.first;
    const Grid<Allowed>& plane = entry.second;
    Signal largest(plane.width(), plane.height());
    for (int y = 0; y < info.height; ++y) {
      const int row = row_of_line(info, component, y);
      for (int x = 0; x < info.width && row < plane.height(); ++x) {
        double& weight = largest.at(x / info.format->step_x(component), row);
        weight = std::max(weight, weights.at(x, y));
      }
    }
    expectation.emplace(component, make_grid(plane.width(), plane.height(), [&](int x, int y) {
                          const double weight = largest.at(x, y);
                          const auto mixed = [&](int filtered, int other) {
                            return weight * filtered + (1 - weight) * other;
                          };
                          const Allowed& filtered = whole.at(component).at(x, y);
                          return rounded(mixed(filtered.low, plane.at(x, y).low),
                                         mixed(filtered.high, plane.at(x, y).high),
                                         weight > 0 && weight < 1 ? 1 : 0, 0,
                                         info.format->max_value());
                        }));
  }
  return expectation;
}

}  // namespace cufilters::test
