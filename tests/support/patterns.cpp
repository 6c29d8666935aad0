// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/support/patterns.h"

#include <cmath>
#include <numbers>
#include <random>

namespace cufilters::test {

Picture noise(const VideoInfo& info, unsigned seed) {
  std::mt19937 random(seed);
  return make_picture(info, [&](Component, int, int) {
    return static_cast<int>(random() & info.format->max_value());
  });
}

Picture binary_noise(const VideoInfo& info, unsigned seed) {
  std::mt19937 random(seed);
  return make_picture(
      info, [&](Component, int, int) { return random() % 2 == 0 ? 0 : info.format->max_value(); });
}

Picture flat(const VideoInfo& info, int value) {
  return make_picture(info, [&](Component, int, int) { return value; });
}

Picture all_zero(const VideoInfo& info) {
  return flat(info, 0);
}

Picture all_max(const VideoInfo& info) {
  return flat(info, info.format->max_value());
}

Picture smooth(const VideoInfo& info, unsigned seed, double contrast) {
  // Sines from a table keep a 4K picture quick to make.
  constexpr unsigned kPeriod = 1024;
  const auto wave = make_grid(kPeriod, 1, [](int x, int) {
                      return std::sin(x * 2 * std::numbers::pi / kPeriod);
                    }).values();
  std::mt19937 random(seed);
  return make_picture(info, [&](Component component, int x, int y) {
    const unsigned phase = 97 * seed + 211 * static_cast<unsigned>(component);
    const double waves = 0.22 * wave[(phase + 2 * x + y) % kPeriod] +
                         0.12 * wave[(3 * phase + 5 * x - 11 * y) % kPeriod];
    const double step = ((x + y / 3) / 53 + y / 37) % 2 == 0 ? 0.08 : -0.08;
    const double grain = 0.05 * (static_cast<double>(random()) / std::mt19937::max() - 0.5);
    return static_cast<int>((0.5 + contrast * (waves + step + grain)) * info.format->max_value());
  });
}

Picture bar(const VideoInfo& info) {
  const int max_value = info.format->max_value();
  return make_picture(info, [&](Component component, int x, int) {
    if (is_chroma(component)) return info.black_of(component);
    if (component == Component::alpha) return max_value;
    const bool on_bar = x >= info.width / 3 && x < info.width - info.width / 3;
    return max_value / 4 + (on_bar ? max_value / 8 : 0);
  });
}

Picture ramp(const VideoInfo& info, int first, int last) {
  return make_picture(info, [&](Component component, int x, int) {
    const int steps = info.width_of(component) - 1;
    return steps == 0 ? first : first + (last - first) * x / steps;
  });
}

Picture with_hot_pixels(Picture picture) {
  constexpr int kMargin = 2;
  constexpr int kSpacing = 7;
  for (auto& [component, plane] : picture.components) {
    for (int y = kMargin; y < plane.height() - kMargin; y += kSpacing) {
      for (int x = kMargin; x < plane.width() - kMargin; x += kSpacing) {
        plane.at(x, y) = picture.info.format->max_value();
      }
    }
  }
  return picture;
}

}  // namespace cufilters::test
