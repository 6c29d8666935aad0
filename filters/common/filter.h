// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <any>
#include <span>
#include <vector>

#include "core/plan/planner.h"
#include "core/regions/region_settings.h"
#include "filters/common/property.h"

namespace cufilters {

struct ElementNames {
  const char* factory;
  const char* type;
  const char* title;
  const char* description;
};

/// One of the structs in filters/, for code that works with any. The std::any holds the struct.
struct Filter {
  ElementNames names;
  std::any defaults;
  Properties (*properties)(std::any& settings);
  /// `output` is `format`, or one of the conversions.
  Plan (*plan)(const std::any& settings, const Format& format, const Format& output);
  /// The warning for settings that cannot do what is meant on this format, else null.
  const char* (*caveat)(const std::any& settings, const Format& format);
  /// The gray formats that it can give where downstream will not take the input's.
  std::span<const char* const> conversions;
  /// The names in `stats` of what its plans measure.
  std::span<const char* const> readings;

  /// The rest of a frame could not stay as it is in another format.
  bool takes_regions() const { return conversions.empty(); }
};

/// `Settings` has kNames, properties() and plan(format). It may have caveat(format), kReadings, and
/// kConversions, with which plan takes the output's format too.
template <typename Settings>
Filter filter_of() {
  constexpr bool kConverts = requires {
    Settings::kConversions;
  };
  Filter filter{
      .names = Settings::kNames,
      .defaults = Settings{},
      .properties = [](std::any& any) { return std::any_cast<Settings&>(any).properties(); },
      .plan =
          [](const std::any& any, const Format& format, [[maybe_unused]] const Format& output) {
            if constexpr (kConverts) {
              return std::any_cast<const Settings&>(any).plan(format, output);
            } else {
              return std::any_cast<const Settings&>(any).plan(format);
            }
          },
      .caveat = []([[maybe_unused]] const std::any& any,
                   [[maybe_unused]] const Format& format) -> const char* {
        if constexpr (requires { &Settings::caveat; }) {
          return std::any_cast<const Settings&>(any).caveat(format);
        }
        return nullptr;
      },
      .conversions = {},
      .readings = {}};
  if constexpr (kConverts) filter.conversions = Settings::kConversions;
  if constexpr (requires { Settings::kReadings; }) filter.readings = Settings::kReadings;
  return filter;
}

const std::vector<Filter>& filter_list();

/// Those of every filter that takes regions.
Properties region_properties(RegionSettings& settings);

}  // namespace cufilters
