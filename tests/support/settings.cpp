// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/support/settings.h"

#include <array>
#include <charconv>
#include <cstddef>
#include <type_traits>

namespace cufilters::test {
namespace {

std::string text(bool value) {
  return value ? "true" : "false";
}

std::string text(int value) {
  return std::to_string(value);
}

/// The shortest form that reads back as the same number, in any locale.
std::string text(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string text(Border border) {
  constexpr std::array kNames{"replicate", "mirror", "reflect", "wrap", "black", "inside"};
  return kNames.at(static_cast<std::size_t>(border));
}

std::string text(Gradient gradient) {
  constexpr std::array kNames{"magnitude", "x", "y"};
  return kNames.at(static_cast<std::size_t>(gradient));
}

template <typename Value>
std::string property(const std::string& name, Value value) {
  return ' ' + name + '=' + text(value);
}

std::string properties(const ComponentChoice& choice) {
  return property("luma-only", choice.luma_only) + property("filter-alpha", choice.filter_alpha);
}

std::string element(const MedianSettings& median) {
  return "cumedian" + property("radius", median.radius) + property("radius-y", median.radius_y) +
         property("percentile", median.percentile) + properties(median);
}

std::string element(const BoxBlurSettings& box) {
  return "cuboxblur" + property("radius", box.radius) + property("radius-y", box.radius_y) +
         properties(box);
}

std::string element(const BlurSettings& blur) {
  return "cublur" + property("sigma", blur.sigma) + property("sigma-y", blur.sigma_y) +
         properties(blur);
}

std::string element(const SobelSettings& sobel) {
  return "cusobel" + property("gradient", sobel.gradient) + property("scale", sobel.scale) +
         property("threshold", sobel.threshold);
}

std::string element(const EnhanceSettings& enhance) {
  return "cuenhance" + property("passes", enhance.passes) +
         property("stability", enhance.stability) + property("threshold", enhance.threshold) +
         property("softness", enhance.softness) + property("amount", enhance.amount) +
         property("denoise", enhance.denoise);
}

}  // namespace

std::string describe(const Settings& settings) {
  return std::visit(
      [](const auto& filter) { return element(filter) + property("border", filter.border); },
      settings);
}

Plan plan_for(const Settings& settings, const VideoInfo& info) {
  return std::visit([&](const auto& filter) { return make_plan(filter, to_core_format(info)); },
                    settings);
}

Settings with_border(Settings settings, Border border) {
  std::visit([&](auto& filter) { filter.border = border; }, settings);
  return settings;
}

Settings with_components(Settings settings, ComponentChoice choice) {
  std::visit(
      [&]<typename Filter>(Filter& filter) {
        if constexpr (std::is_base_of_v<ComponentChoice, Filter>) {
          static_cast<ComponentChoice&>(filter) = choice;
        }
      },
      settings);
  return settings;
}

}  // namespace cufilters::test
