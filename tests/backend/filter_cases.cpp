// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/backend/filter_cases.h"

#include <array>

namespace cufilters::test {
namespace {

FilterCases median_cases() {
  using S = MedianSettings;
  FilterCases cases{
      .name = "median",
      .typical = {S{}, S{.radius = 2}, S{.radius = 4, .radius_y = 3, .percentile = 30}},
      .limits = {S{.radius = 0, .radius_y = 1}, S{.radius = 1, .radius_y = 0},
                 S{.radius = 127, .radius_y = 0}, S{.radius = 0, .radius_y = 127},
                 S{.radius = 1, .radius_y = 2}, S{.radius = 2, .radius_y = 1}},
      .widest = S{.radius = 127},
      .neutral = {S{.radius = 0}, S{.radius = 0, .radius_y = 0, .percentile = 100}},
      .random = [](Dice& dice) -> Settings {
        return S{.radius = dice.mostly_small(6),
                 .radius_y = dice.one_in(2) ? kAsHorizontal : dice.between(0, 6),
                 .percentile = dice.one_in(2) ? 50 : dice.up_to(100)};
      }};
  // A window of radius 8 is the first with more samples than a byte can count.
  for (const int radius : {3, 4, 5, 7, 8}) cases.limits.emplace_back(S{.radius = radius});
  for (const int radius : {1, 2, 3}) {
    for (const double percentile : {0.0, 20.0, 99.9, 100.0}) {
      cases.limits.emplace_back(S{.radius = radius, .percentile = percentile});
    }
  }
  return cases;
}

FilterCases box_blur_cases() {
  using S = BoxBlurSettings;
  FilterCases cases{.name = "box_blur",
                    .typical = {S{}, S{.radius = 2}, S{.radius = 9, .radius_y = 12}},
                    .limits = {S{.radius = 0, .radius_y = 1}, S{.radius = 1, .radius_y = 0},
                               S{.radius = 1024, .radius_y = 0}, S{.radius = 0, .radius_y = 1024}},
                    .widest = S{.radius = 1024},
                    .neutral = {S{.radius = 0}, S{.radius = 0, .radius_y = 0}},
                    .random = [](Dice& dice) -> Settings {
                      return S{.radius = dice.mostly_small(dice.one_in(4) ? 200 : 12),
                               .radius_y = dice.one_in(2) ? kAsHorizontal : dice.between(0, 40)};
                    }};
  // Sums of bytes outgrow 16 bits at radius 8, and those of 16-bit samples 32 bits at radius 128.
  for (const int radius : {3, 7, 8, 31, 32, 33, 127, 128, 129}) {
    cases.limits.emplace_back(S{.radius = radius});
  }
  cases.borders.push_back(Border::inside);
  return cases;
}

FilterCases blur_cases() {
  using S = BlurSettings;
  FilterCases cases{.name = "blur",
                    .typical = {S{}, S{.sigma = 0.75}, S{.sigma = 7.5, .sigma_y = 4.5},
                                S{.sigma = 9, .sigma_y = 2}},
                    .limits = {S{.sigma = 0, .sigma_y = 1}, S{.sigma = 1, .sigma_y = 0},
                               S{.sigma = 256, .sigma_y = 0}, S{.sigma = 0, .sigma_y = 256},
                               S{.sigma = 8, .sigma_y = 0.3}, S{.sigma = 0.3, .sigma_y = 8}},
                    .widest = S{.sigma = 256},
                    .neutral = {S{.sigma = 0}, S{.sigma = 0, .sigma_y = 0}},
                    .random = [](Dice& dice) -> Settings {
                      return S{.sigma = dice.up_to(dice.one_in(4) ? 40 : 8),
                               .sigma_y = dice.one_in(2) ? kAsHorizontal : dice.up_to(10)};
                    }};
  // The radius is 4 sigma, and kernels tend to change at its multiples of 8.
  for (const double sigma : {1e-300, 0.1, 0.25, 0.5, 1.0, 2.0, 2.25, 4.0, 4.25, 6.0, 6.25, 8.0,
                             8.01, 16.0, 16.1, 50.0}) {
    cases.limits.emplace_back(S{.sigma = sigma});
  }
  return cases;
}

FilterCases sobel_cases() {
  using S = SobelSettings;
  static constexpr std::array kGradients{Gradient::magnitude, Gradient::x, Gradient::y};
  FilterCases cases{.name = "sobel",
                    .typical = {S{}, S{.scale = 0.2}, S{.gradient = Gradient::x, .threshold = 0.6}},
                    .widest = S{},
                    .keeps_flat_frames = false,
                    .random = [](Dice& dice) -> Settings {
                      return S{.gradient = dice.pick(kGradients),
                               .scale = dice.one_in(3) ? 1 : dice.up_to(dice.one_in(4) ? 64 : 2),
                               .threshold = dice.one_in(3) ? dice.up_to(1) : 0};
                    }};
  for (const Gradient gradient : kGradients) {
    for (const double scale : {0.0, 1.0, 4.0, 64.0}) {
      for (const double threshold : {0.0, 0.1, 1.0}) {
        cases.limits.emplace_back(S{.gradient = gradient, .scale = scale, .threshold = threshold});
      }
    }
  }
  return cases;
}

FilterCases enhance_cases() {
  using S = EnhanceSettings;
  const S classic{.stability = 0, .threshold = 0.1176, .softness = 0, .amount = 1};
  FilterCases cases{
      .name = "enhance",
      // Noise is all edge, so only a high, wide ramp shows a wrong edge map in it.
      .typical = {S{}, S{.passes = 3, .threshold = 0.6, .softness = 0.8, .amount = 0.5}},
      .limits = {classic, S{.stability = 0}, S{.stability = 0.99}, S{.threshold = 0},
                 S{.threshold = 1}, S{.softness = 0}, S{.softness = 1e-300}, S{.softness = 1},
                 S{.threshold = 0, .softness = 0}, S{.threshold = 1, .softness = 0}, S{.amount = 0},
                 S{.amount = 4}, S{.denoise = 0}},
      .widest = S{.passes = 16, .threshold = 0.5, .softness = 1},
      .neutral = {S{.amount = 0, .denoise = 0}},
      .random = [](Dice& dice) -> Settings {
        return S{.passes = dice.between(0, 16),
                 .stability = dice.up_to(0.99),
                 .threshold = dice.up_to(1),
                 .softness = dice.one_in(4) ? 0 : dice.up_to(1),
                 .amount = dice.up_to(4),
                 .denoise = dice.up_to(1)};
      }};
  for (int passes = 0; passes <= 16; ++passes) {
    cases.limits.emplace_back(S{.passes = passes, .threshold = 0.5, .softness = 1, .amount = 1});
  }
  return cases;
}

}  // namespace

const std::vector<FilterCases>& all_filters() {
  static const std::vector<FilterCases> filters{median_cases(), box_blur_cases(), blur_cases(),
                                                sobel_cases(), enhance_cases()};
  return filters;
}

}  // namespace cufilters::test
