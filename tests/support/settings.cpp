// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/support/settings.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace cufilters::test {
namespace {

/// The shortest form that reads back as the same number, in any locale.
std::string text(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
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

template <typename List>
std::string property_if_set(const std::string& name, const List& list) {
  return list.empty() ? "" : ' ' + name + "=\"" + text(list) + '"';
}

std::string kernel_properties(const ConvolveSettings& convolve) {
  const std::string taps = property_if_set("horizontal", convolve.horizontal) +
                           property_if_set("vertical", convolve.vertical);
  const std::string kernel = property_if_set("kernel", convolve.kernel);
  return convolve.kernel_set_last ? taps + kernel : kernel + taps;
}

std::string value_text(const Property& property) {
  const Property::Value value = property.get();
  if (const auto* enumerated = std::get_if<Property::Enumerated>(&property.field)) {
    return std::ranges::find(enumerated->choices, std::get<int>(value), &Choice::value)->name;
  }
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* bits = std::get_if<unsigned>(&value)) return std::to_string(*bits);
  return std::holds_alternative<int>(value) ? std::to_string(std::get<int>(value))
                                            : text(std::get<double>(value));
}

/// Empty for a filter that is not asked to convert.
std::string_view format_asked_of(const Settings& settings) {
  if (const auto* gray = std::get_if<GrayConversion>(&settings)) return gray->format;
  if (const auto* levels = std::get_if<LevelsConversion>(&settings)) return levels->format;
  return {};
}

void set_if_present(Settings& settings, std::string_view name, const Property::Value& value) {
  for (const Property& property : properties_of(settings)) {
    if (property.label.name == name) property.set(value);
  }
}

}  // namespace

Properties properties_of(Settings& settings) {
  return std::visit([](auto& filter) { return filter.properties(); }, settings);
}

std::string whole_frame_element(const Settings& settings) {
  return std::visit(
      [](const auto& filter) {
        constexpr bool kIsConfined = requires {
          filter.kRegionDefaults;
        };
        return std::string(filter.kNames.factory) + (kIsConfined ? " roi-labels=NULL" : "");
      },
      settings);
}

std::string describe(const Settings& settings) {
  std::string description = whole_frame_element(settings);
  if (const auto* convolve = std::get_if<ConvolveSettings>(&settings))
    description += kernel_properties(*convolve);
  Settings tied = settings;
  for (const Property& property : properties_of(tied)) {
    if (std::holds_alternative<Property::Text>(property.field)) continue;
    description += std::string(" ") + property.label.name + '=' + value_text(property);
  }
  if (const std::string_view format = format_asked_of(settings); !format.empty()) {
    description += " ! capsfilter caps=video/x-raw,format=" + std::string(format);
  }
  return description;
}

VideoInfo output_of(const Settings& settings, const VideoInfo& info) {
  const std::string_view format = format_asked_of(settings);
  if (format.empty()) return info;
  const bool is_levels = std::holds_alternative<LevelsConversion>(settings);
  if (is_levels && (!info.format->is_gray() || info.format->name == format)) return info;
  // As GStreamer chooses where the caps say nothing.
  const bool is_hd_yuv = format_named(format).has(Component::cb) && info.height > 576;
  return {format,       info.width, info.height,
          Range::usual, info.scan,  is_hd_yuv ? YuvMatrix::bt709 : YuvMatrix::bt601};
}

std::shared_ptr<const FramePlan> plan_for(const Settings& settings, const VideoInfo& info,
                                          RegionUse regions) {
  const auto plan = [&](const Format& format, const Format& output) {
    return std::visit([&](const auto& filter) { return plan_of(filter, format, output, regions); },
                      settings);
  };
  return std::make_shared<FramePlan>(plan, to_core_format(info),
                                     to_core_format(output_of(settings, info)),
                                     FramePlan::Options{info.scan == Scan::interlaced, regions});
}

Settings with_border(Settings settings, Border border) {
  set_if_present(settings, "border", static_cast<int>(border));
  return settings;
}

Settings with_components(Settings settings, ComponentChoice choice) {
  set_if_present(settings, "luma-only", choice.luma_only);
  set_if_present(settings, "filter-alpha", choice.filter_alpha);
  return settings;
}

}  // namespace cufilters::test
