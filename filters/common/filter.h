// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <any>
#include <cmath>
#include <span>
#include <vector>

#include "core/plan/planner.h"
#include "filters/common/property.h"
#include "filters/common/regions.h"

namespace cufilters {

struct ElementNames {
  const char* factory;
  const char* type;
  const char* title;
  const char* description;
};

/// GStreamer's names of the formats that a filter can give, the best first, where downstream will
/// not take the input's.
struct Conversions {
  std::span<const char* const> from;  // empty for any
  std::span<const char* const> to;
};

/// The code value nearest to a share of full scale.
inline int code_value(double share, const Format& format) {
  return static_cast<int>(std::lround(share * format.planes[0].max_value()));
}

/// One of the structs in filters/, for code that works with any. The std::any holds the struct.
struct Filter {
  ElementNames names;
  std::any defaults;
  Properties (*properties)(std::any& settings);
  /// `output` is `format`, or one of the conversions.
  Plan (*plan)(const std::any& settings, const Format& format, const Format& output,
               RegionUse regions);
  /// The warning for settings that cannot do what is meant with an output of this format, else
  /// null.
  const char* (*caveat)(const std::any& settings, const Format& output);
  Conversions conversions;
  /// The names in `stats` of what its plans measure.
  std::span<const char* const> readings;
  RegionDefaults region_defaults;
  bool takes_regions;
};

/// A filter's plan takes the format, and then, if it needs them, the output's format and the
/// regions' use.
template <typename Settings>
Plan plan_of(const Settings& settings, const Format& format, const Format& output,
             RegionUse regions) {
  if constexpr (requires { settings.plan(format, output, regions); }) {
    return settings.plan(format, output, regions);
  } else if constexpr (requires { settings.plan(format, output); }) {
    return settings.plan(format, output);
  } else if constexpr (requires { settings.plan(format, regions); }) {
    return settings.plan(format, regions);
  } else {
    return settings.plan(format);
  }
}

/// `Settings` has kNames, properties() and plan(). It may have caveat(output), kConversions,
/// kReadings, kRegionDefaults and kTakesRegions.
template <typename Settings>
Filter filter_of() {
  Filter filter{
      .names = Settings::kNames,
      .defaults = Settings{},
      .properties = [](std::any& any) { return std::any_cast<Settings&>(any).properties(); },
      .plan =
          [](const std::any& any, const Format& format, const Format& output, RegionUse regions) {
            return plan_of(std::any_cast<const Settings&>(any), format, output, regions);
          },
      .caveat = []([[maybe_unused]] const std::any& any,
                   [[maybe_unused]] const Format& format) -> const char* {
        if constexpr (requires { &Settings::caveat; }) {
          return std::any_cast<const Settings&>(any).caveat(format);
        }
        return nullptr;
      },
      .conversions = {},
      .readings = {},
      .region_defaults = {},
      .takes_regions = true};
  if constexpr (requires { Settings::kConversions; }) filter.conversions = Settings::kConversions;
  if constexpr (requires { Settings::kReadings; }) filter.readings = Settings::kReadings;
  if constexpr (requires { Settings::kRegionDefaults; })
    filter.region_defaults = Settings::kRegionDefaults;
  if constexpr (requires { Settings::kTakesRegions; })
    filter.takes_regions = Settings::kTakesRegions;
  return filter;
}

const std::vector<Filter>& filter_list();

}  // namespace cufilters
