// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/support/histograms.h"

#include <algorithm>
#include <set>

#include "tests/support/dice.h"
#include "tests/support/patterns.h"

namespace cufilters::test {

Picture thermal_noise(const VideoInfo& info, unsigned seed) {
  Dice dice(seed);
  const int coldest = (info.format->max_value() + 1) / 4 - 150;
  return make_picture(info, [&](Component, int, int) {
    const int first = dice.between(0, 167);
    return std::clamp(coldest + first + dice.between(0, 167), 0, info.format->max_value());
  });
}

std::vector<std::pair<std::string, Picture>> awkward_histograms(const VideoInfo& info) {
  const int top = info.format->max_value();
  Dice dice(info.format->depth);
  const auto of = [&](auto draw) {
    return make_picture(info, [&](Component, int, int) { return std::clamp(draw(), 0, top); });
  };
  const auto power_law = [&] { return top / dice.between(1, top / 16) - dice.between(0, 16); };
  const auto narrow_peaks = [&] {
    const int peak = dice.between(0, 36);
    return top * peak / 36 + dice.between(-1, 1);
  };
  return {
      {"uniform noise", noise(info)},
      {"a thermal range", thermal_noise(info)},
      {"both ends", binary_noise(info)},
      {"two neighbours", of([&] { return top / 2 + dice.between(0, 1); })},
      {"the two highest", of([&] { return dice.one_in(100) ? top - 1 : top; })},
      {"many narrow peaks", of(narrow_peaks)},
      {"a power law", of(power_law)},
      {"a power law from the top", of([&] { return top - power_law(); })},
      {"every octave alike", of([&] { return dice.between(0, top >> dice.between(0, 15)); })},
      {"a peak with outliers", of([&] {
         return dice.one_in(3000) ? dice.between(0, top) : top / 3 + dice.between(0, 40);
       })},
  };
}

int count_levels(const Plane& plane) {
  return static_cast<int>(std::set(plane.values().begin(), plane.values().end()).size());
}

}  // namespace cufilters::test
