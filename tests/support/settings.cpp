// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/support/settings.h"

#include <array>
#include <charconv>
#include <cstddef>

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

template <typename Enum>
std::string nick(Enum value, const std::vector<const char*>& nicks) {
  return nicks.at(static_cast<std::size_t>(value));
}

std::string text(Border border) {
  return nick(border, {"replicate", "mirror", "reflect", "wrap", "black", "inside"});
}

std::string text(Gradient gradient) {
  return nick(gradient, {"magnitude", "x", "y"});
}

std::string text(Colormap colormap) {
  return nick(colormap, {"gray", "brewer"});
}

std::string text(Direction direction) {
  return nick(direction, {"horizontal", "vertical", "rising", "falling", "all", "mean"});
}

std::string text(Polarity polarity) {
  return nick(polarity, {"bright", "dark", "both"});
}

std::string text(LaplacianOutput output) {
  return nick(output, {"signed", "magnitude"});
}

std::string text(LumaMatrix matrix) {
  return nick(matrix, {"bt601", "bt709", "bt2020"});
}

std::string text(const Taps& taps) {
  std::string list;
  for (const double tap : taps) list.append(list.empty() ? "" : " ").append(text(tap));
  return list;
}

std::string text(const std::vector<Taps>& rows) {
  std::string list;
  for (const Taps& row : rows) list.append(list.empty() ? "" : "; ").append(text(row));
  return list;
}

template <typename Value>
std::string property(const std::string& name, Value value) {
  return ' ' + name + '=' + text(value);
}

template <typename List>
std::string property_if_set(const std::string& name, const List& list) {
  return list.empty() ? "" : ' ' + name + "=\"" + text(list) + '"';
}

template <typename Filter>
std::string properties(const Filter& filter) {
  return property("luma-only", filter.luma_only) + property("filter-alpha", filter.filter_alpha);
}

template <typename Detector>
std::string drawing(const Detector& detector) {
  return property("scale", detector.scale) + property("threshold", detector.threshold) +
         property("colormap", detector.colormap);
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

std::string element(const Convolution& convolution) {
  const std::string taps = property_if_set("horizontal", convolution.horizontal) +
                           property_if_set("vertical", convolution.vertical);
  const std::string kernel = property_if_set("kernel", convolution.kernel);
  return "cuconvolve" + (convolution.kernel_set_last ? taps + kernel : kernel + taps) +
         property("normalize", convolution.normalize) + property("bias", convolution.bias) +
         properties(convolution);
}

std::string element(const SharpenSettings& sharpen) {
  return "cusharpen" + property("sigma", sharpen.sigma) + property("amount", sharpen.amount) +
         property("threshold", sharpen.threshold) + properties(sharpen);
}

std::string element(const SobelSettings& sobel) {
  return "cusobel" + property("gradient", sobel.gradient) + drawing(sobel);
}

std::string element(const LinesSettings& lines) {
  return "culines" + property("direction", lines.direction) + property("polarity", lines.polarity) +
         drawing(lines);
}

std::string element(const LaplacianSettings& laplacian) {
  return "culaplacian" + property("sigma", laplacian.sigma) + property("radius", laplacian.radius) +
         property("output", laplacian.output) + drawing(laplacian);
}

std::string element(const EnhanceSettings& enhance) {
  return "cuenhance" + property("passes", enhance.passes) +
         property("stability", enhance.stability) + property("threshold", enhance.threshold) +
         property("softness", enhance.softness) + property("amount", enhance.amount) +
         property("denoise", enhance.denoise);
}

std::string element(const GraySettings& gray) {
  return "cugray" + property("matrix", gray.matrix);
}

std::string element(const GrayConversion& conversion) {
  return element(GraySettings{conversion.matrix}) +
         " ! capsfilter caps=video/x-raw,format=" + std::string(conversion.format);
}

template <typename Filter>
Plan plan_of(const Filter& filter, const Format& input, const Format& /*output*/) {
  return make_plan(filter, input);
}

Plan plan_of(const Convolution& convolution, const Format& input, const Format& /*output*/) {
  return make_plan(ConvolveSettings{{convolution.luma_only, convolution.filter_alpha},
                                    text(convolution.horizontal),
                                    text(convolution.vertical),
                                    text(convolution.kernel),
                                    convolution.kernel_set_last,
                                    convolution.normalize,
                                    convolution.bias,
                                    convolution.border},
                   input);
}

Plan plan_of(const GraySettings& gray, const Format& input, const Format& output) {
  return make_plan(gray, input, output);
}

Plan plan_of(const GrayConversion& conversion, const Format& input, const Format& output) {
  return make_plan(GraySettings{conversion.matrix}, input, output);
}

}  // namespace

std::string describe(const Settings& settings) {
  return std::visit(
      [](const auto& filter) {
        std::string description = element(filter);
        if constexpr (requires { filter.border; }) description += property("border", filter.border);
        return description;
      },
      settings);
}

VideoInfo output_of(const Settings& settings, const VideoInfo& info) {
  const auto* conversion = std::get_if<GrayConversion>(&settings);
  if (conversion == nullptr) return info;
  return {conversion->format, info.width, info.height, Range::full, info.scan};
}

Plan plan_for(const Settings& settings, const VideoInfo& info) {
  const Format input = to_core_format(info);
  const Format output = to_core_format(output_of(settings, info));
  return std::visit([&](const auto& filter) { return plan_of(filter, input, output); }, settings);
}

Settings with_border(Settings settings, Border border) {
  std::visit(
      [&](auto& filter) {
        if constexpr (requires { filter.border; }) filter.border = border;
      },
      settings);
  return settings;
}

Settings with_components(Settings settings, ComponentChoice choice) {
  std::visit(
      [&](auto& filter) {
        if constexpr (requires { filter.luma_only; }) {
          filter.luma_only = choice.luma_only;
          filter.filter_alpha = choice.filter_alpha;
        }
      },
      settings);
  return settings;
}

}  // namespace cufilters::test
