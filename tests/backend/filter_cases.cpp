// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/backend/filter_cases.h"

#include <array>

#include "tests/support/kernels.h"

namespace cufilters::test {
namespace {

FilterCases median_cases() {
  using S = MedianSettings;
  FilterCases cases{.name = "median",
                    .typical = {S{}, S{.radius = 2},
                                S{.radius = 4, .radius_y = 3, .percentile = 30}, S{.radius = 7}},
                    .limits = {S{.radius = 0, .radius_y = 1}, S{.radius = 1, .radius_y = 0},
                               S{.radius = 127, .radius_y = 0}, S{.radius = 0, .radius_y = 127},
                               S{.radius = 1, .radius_y = 2}, S{.radius = 2, .radius_y = 1},
                               S{.radius = 15, .radius_y = 1}, S{.radius = 16, .radius_y = 0},
                               S{.radius = 95, .radius_y = 0}, S{.radius = 96, .radius_y = 0},
                               S{.radius = 0, .radius_y = 60}, S{.radius = 0, .radius_y = 61}},
                    .widest = S{.radius = 127},
                    .neutral = {S{.radius = 0}, S{.radius = 0, .radius_y = 0, .percentile = 100}},
                    .random = [](Dice& dice) -> Settings {
                      return S{.radius = dice.mostly_small(dice.one_in(4) ? 24 : 6),
                               .radius_y = dice.one_in(2) ? kAsHorizontal : dice.between(0, 6),
                               .percentile = dice.one_in(2) ? 50 : dice.up_to(100)};
                    }};
  // A window of radius 8 is the first with more samples than a byte can count.
  for (const int radius : {3, 4, 5, 6, 8}) cases.limits.emplace_back(S{.radius = radius});
  // The CPU changes its method at an area that depends on the depth and the vectors' size.
  for (const auto [radius, radius_y] : {std::array{8, 3}, {7, 6}, {33, 1}}) {
    cases.limits.emplace_back(S{.radius = radius, .radius_y = radius_y, .percentile = 70});
  }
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
                    .typical = {S{}, S{.radius = 2}, S{.radius = 9, .radius_y = 12},
                                S{.radius = 17, .radius_y = 27}},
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
  // The CPU's sums outgrow 22 bits at radius 4, 32 or 64, by depth, and 31 bits at radius 91.
  for (const int radius : {4, 63, 64, 90, 91}) cases.limits.emplace_back(S{.radius = radius});
  cases.borders.push_back(Border::inside);
  return cases;
}

FilterCases blur_cases() {
  using S = BlurSettings;
  FilterCases cases{.name = "blur",
                    .typical = {S{}, S{.sigma = 0.75}, S{.sigma = 7.5, .sigma_y = 4.5},
                                S{.sigma = 9, .sigma_y = 2}, S{.sigma = 17, .sigma_y = 25}},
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
  for (const double sigma : {1e-300, 0.1, 0.25, 0.5,   1.0,  2.0,  2.25, 4.0,  4.25, 6.0,
                             6.25,   8.0, 8.01, 11.99, 12.0, 16.0, 16.1, 24.0, 50.0, 96.0}) {
    cases.limits.emplace_back(S{.sigma = sigma});
  }
  // The GPU has a kernel for each pair of lengths of the two bands, the horizontal one in bytes.
  for (const double sigma : {0.5, 1.5, 1.75, 2.5, 2.75}) {
    for (const double sigma_y : {1.5, 3.0, 5.0, 7.0}) {
      cases.limits.emplace_back(S{.sigma = sigma, .sigma_y = sigma_y});
    }
  }
  return cases;
}

FilterCases convolve_cases() {
  using S = Convolution;
  FilterCases cases{
      .name = "convolve",
      .typical = {S{.kernel = lopsided_kernel(3, 3)}, S{.kernel = lopsided_kernel(5, 5)},
                  S{.kernel = {{0.5, -1, 0, 0, 0.25, 0, -0.25},
                               {0, 0, 0.125, 0, 0, 0, 0},
                               {0, 0, 0, 0, 0, 0.25, 0}},
                    .normalize = false,
                    .bias = 0.5},
                  S{.horizontal = lopsided_taps(7), .vertical = lopsided_taps(11)}},
      .limits = {S{.horizontal = {1, 2, 4}}, S{.vertical = {1, 2, 4}},
                 S{.horizontal = lopsided_taps(255)}, S{.vertical = lopsided_taps(255)},
                 S{.horizontal = {-1, -2, -1}, .vertical = {1e12, 0, 1e12}},
                 S{.horizontal = {1e12, 0, -1e12}, .vertical = {1e-12}, .normalize = false},
                 S{.horizontal = {-1, 0, 1}, .vertical = {1, 2, 1}, .bias = 0.5},
                 S{.horizontal = {1, -1, 1e-7}}, S{.horizontal = {0}}, S{.kernel = {{0, 0, 0}}},
                 S{.kernel = {{-1}}, .normalize = false, .bias = 1},
                 S{.kernel = {{16}}, .normalize = false, .bias = -1},
                 S{.horizontal = {1}, .bias = 0.1},
                 S{.kernel = {{0, -1, 0}, {-1, 5, -1}, {0, -1, 0}}},
                 S{.kernel = {{-1, -1, -1}, {-1, 8, -1}, {-1, -1, -1}}},
                 S{.horizontal = {1, 0, 0}, .kernel = {{0, 0, 1}}},
                 S{.horizontal = {1, 0, 0}, .kernel = {{0, 0, 1}}, .kernel_set_last = true}},
      .widest = S{.horizontal = lopsided_taps(255), .vertical = lopsided_taps(255)},
      .neutral = {S{}, S{.horizontal = {3}}, S{.kernel = {{0, 0, 0}, {0, 1, 0}, {0, 0, 0}}}},
      .keeps_flat_frames = false,
      .random = [](Dice& dice) -> Settings {
        const auto side = [&](int most) { return 2 * dice.mostly_small(most / 2 + 1) - 1; };
        S settings{.bias = dice.one_in(2) ? 0 : dice.up_to(1) - 0.5};
        const int most = dice.one_in(4) ? 31 : 7;
        const int width = side(most);
        const int height = side(most);
        if (dice.one_in(2)) {
          settings.kernel = lopsided_kernel(width, height);
        } else {
          settings.horizontal = lopsided_taps(width);
          settings.vertical = lopsided_taps(height);
        }
        return settings;
      }};
  for (const auto [width, height] :
       {std::array{31, 1}, {1, 31}, {3, 5}, {5, 3}, {5, 7}, {7, 7}, {11, 3}, {31, 31}}) {
    cases.limits.emplace_back(S{.kernel = lopsided_kernel(width, height)});
  }
  // The GPU changes kernels after 7 and 13 taps.
  for (const auto [width, height] : {std::array{7, 7}, {9, 3}, {13, 13}, {15, 3}, {3, 15}}) {
    cases.limits.emplace_back(
        S{.horizontal = lopsided_taps(width), .vertical = lopsided_taps(height, 1)});
  }
  return cases;
}

FilterCases sharpen_cases() {
  using S = SharpenSettings;
  return {.name = "sharpen",
          .typical = {S{}, S{.luma_only = false, .sigma = 3.5, .amount = 0.9, .threshold = 0.1}},
          .limits = {S{.sigma = 1e-300}, S{.sigma = 0.25}, S{.sigma = 0.5}, S{.sigma = 1.25},
                     S{.luma_only = false, .sigma = 1.5}, S{.sigma = 1.75}, S{.sigma = 2},
                     S{.sigma = 8}, S{.amount = 8}, S{.threshold = 0.01}, S{.threshold = 1},
                     S{.luma_only = false, .filter_alpha = true, .sigma = 8, .amount = 8}},
          .widest = S{.luma_only = false, .sigma = 8, .amount = 0.9},
          .neutral = {S{.sigma = 0}, S{.amount = 0}},
          .random = [](Dice& dice) -> Settings {
            return S{.sigma = dice.up_to(dice.one_in(3) ? 8 : 2),
                     .amount = dice.up_to(dice.one_in(3) ? 8 : 1),
                     .threshold = dice.one_in(2) ? dice.up_to(0.3) : 0};
          }};
}

constexpr std::array kColormaps{Colormap::gray, Colormap::brewer};

template <typename Detector>
Detector with_random_drawing(Detector detector, Dice& dice) {
  detector.scale = dice.one_in(3) ? 1 : dice.up_to(dice.one_in(4) ? 64 : 2);
  detector.threshold = dice.one_in(3) ? dice.up_to(1) : 0;
  detector.colormap = dice.pick(kColormaps);
  return detector;
}

template <typename Detector>
void add_drawing_limits(Detector detector, std::vector<Settings>& limits) {
  for (const double scale : {0.0, 1.0, 4.0, 64.0}) {
    for (const double threshold : {0.0, 0.1, 1.0}) {
      detector.scale = scale;
      detector.threshold = threshold;
      limits.emplace_back(detector);
    }
  }
}

FilterCases sobel_cases() {
  using S = SobelSettings;
  static constexpr std::array kGradients{Gradient::magnitude, Gradient::x, Gradient::y};
  FilterCases cases{.name = "sobel",
                    .typical = {S{}, S{.scale = 0.2}, S{.gradient = Gradient::x, .threshold = 0.6},
                                S{.scale = 0.25, .colormap = Colormap::brewer}},
                    .widest = S{},
                    .keeps_flat_frames = false,
                    .random = [](Dice& dice) -> Settings {
                      return with_random_drawing(S{.gradient = dice.pick(kGradients)}, dice);
                    }};
  for (const Gradient gradient : kGradients)
    add_drawing_limits(S{.gradient = gradient}, cases.limits);
  return cases;
}

FilterCases lines_cases() {
  using S = LinesSettings;
  using enum Direction;
  static constexpr std::array kDirections{horizontal, vertical, rising, falling, all, mean};
  static constexpr std::array kPolarities{Polarity::bright, Polarity::dark, Polarity::both};
  FilterCases cases{
      .name = "lines",
      .typical = {S{}, S{.direction = rising, .polarity = Polarity::dark, .scale = 1.7},
                  S{.direction = mean, .threshold = 0.1},
                  S{.polarity = Polarity::bright, .colormap = Colormap::brewer}},
      .widest = S{},
      .keeps_flat_frames = false,
      .random = [](Dice& dice) -> Settings {
        return with_random_drawing(S{dice.pick(kDirections), dice.pick(kPolarities)}, dice);
      }};
  for (const Direction direction : kDirections) {
    for (const Polarity polarity : kPolarities) cases.limits.emplace_back(S{direction, polarity});
  }
  add_drawing_limits(S{}, cases.limits);
  return cases;
}

FilterCases laplacian_cases() {
  using S = LaplacianSettings;
  static constexpr std::array kOutputs{LaplacianOutput::with_sign, LaplacianOutput::magnitude};
  FilterCases cases{
      .name = "laplacian",
      .typical = {S{}, S{.sigma = 3, .output = LaplacianOutput::magnitude, .scale = 4},
                  S{.sigma = 0.7, .radius = 2, .scale = 0.8, .colormap = Colormap::brewer}},
      .limits = {S{.sigma = 0.5}, S{.sigma = 16}, S{.radius = 0}, S{.radius = 1}, S{.radius = 7},
                 S{.sigma = 0.5, .radius = 64}, S{.sigma = 16, .radius = 1},
                 S{.scale = 64, .colormap = Colormap::brewer},
                 S{.threshold = 0.1, .colormap = Colormap::brewer}},
      .widest = S{.sigma = 16, .scale = 4},
      .keeps_flat_frames = false,
      .random = [](Dice& dice) -> Settings {
        return with_random_drawing(
            S{.sigma = 0.5 + dice.up_to(dice.one_in(6) ? 15.5 : 2),
              .radius = dice.one_in(2) ? S::kFromSigma : dice.mostly_small(20),
              .output = dice.pick(kOutputs)},
            dice);
      }};
  for (const LaplacianOutput output : kOutputs)
    add_drawing_limits(S{.output = output}, cases.limits);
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

FilterCases gray_cases() {
  static constexpr std::array kMatrices{LumaMatrix::bt601, LumaMatrix::bt709, LumaMatrix::bt2020};
  FilterCases cases{
      .name = "gray",
      .typical = {GraySettings{}, GrayConversion{"GRAY8"}, GrayConversion{"GRAY16_LE"}},
      .widest = GraySettings{},
      .keeps_flat_frames = false,
      .borders = {Border::replicate},
      .random = [](Dice& dice) -> Settings {
        if (dice.one_in(2)) return GraySettings{dice.pick(kMatrices)};
        return GrayConversion{dice.one_in(2) ? "GRAY8" : "GRAY16_LE", dice.pick(kMatrices)};
      }};
  for (const LumaMatrix matrix : kMatrices) {
    cases.limits.insert(cases.limits.end(), {GraySettings{matrix}, GrayConversion{"GRAY8", matrix},
                                             GrayConversion{"GRAY16_LE", matrix}});
  }
  return cases;
}

}  // namespace

const std::vector<FilterCases>& all_filters() {
  static const std::vector<FilterCases> filters{
      median_cases(), box_blur_cases(), blur_cases(),      convolve_cases(), sharpen_cases(),
      sobel_cases(),  lines_cases(),    laplacian_cases(), enhance_cases(),  gray_cases()};
  return filters;
}

}  // namespace cufilters::test
