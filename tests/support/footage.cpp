// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/support/footage.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace cufilters::test {

Picture footage(const VideoInfo& info, double time, int shot) {
  const auto wave = [](double angle) { return std::sin(static_cast<float>(angle)); };
  return make_picture(info, [&](Component component, int column, int row) {
    const double frame_x = column * info.format->step_x(component);
    const double frame_y = row * info.format->step_y(component);
    const double x = frame_x + time * (1.3 + frame_y / 500) + 170 * shot;
    const double y = frame_y - time * 0.6 + 61 * shot;
    const double patch = wave(x / 23) * wave(y / 17);
    const double texture = wave(x * 0.9 + y * 0.3) + wave(x * 0.23 - y * 0.71 + wave(x / 5));
    double light = 0.5 + 0.15 * wave(x / 61 + y / 47) + 0.1 * std::clamp(12 * patch, -1.0, 1.0) +
                   0.1 * std::max(patch - 0.2, 0.0) * texture;
    if (std::abs(frame_x - 20 - 4 * time) < 12 && std::abs(frame_y - 30) < 12) light = 0.8;
    if (component != Component::luma) {
      light = 0.25 + light / 2 + 0.1 * wave(x / 90 + static_cast<int>(component));
    }
    return static_cast<int>(std::lround(light * info.format->max_value()));
  });
}

Picture with_grain(const Picture& picture, double deviation, unsigned seed) {
  // The sum of four bytes is close to normal, and the same with every library.
  constexpr double kDeviationOfSum = 147.8;
  const int max_value = picture.info.format->max_value();
  std::mt19937 random(seed);
  return make_picture(picture.info, [&](Component component, int x, int y) {
    const auto bits = static_cast<unsigned>(random());
    const double sum = (bits & 255) + (bits >> 8 & 255) + (bits >> 16 & 255) + (bits >> 24);
    const long grain = std::lround((sum - 510) / kDeviationOfSum * deviation * max_value);
    return std::clamp(picture.components.at(component).at(x, y) + static_cast<int>(grain), 0,
                      max_value);
  });
}

double deviation_between(const Picture& one, const Picture& other, Component component) {
  const std::vector<int>& first = one.components.at(component).values();
  const std::vector<int>& second = other.components.at(component).values();
  double sum = 0;
  for (std::size_t i = 0; i < first.size(); ++i) sum += std::pow(first[i] - second[i], 2);
  return std::sqrt(sum / static_cast<double>(first.size())) / one.info.format->max_value();
}

}  // namespace cufilters::test
