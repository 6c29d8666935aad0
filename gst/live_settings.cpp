// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/live_settings.h"

#include "gst/regions/properties.h"

namespace cufilters::gst {
namespace {

Property within(std::any LiveSettings::*part, const Property& row) {
  return {row.make_spec,
          [part, set = row.set](std::any& settings, const GValue* value) {
            auto& live = std::any_cast<LiveSettings&>(settings);
            set(live.*part, value);
            if (part == &LiveSettings::filter) ++live.filter_changes;
          },
          [part, get = row.get](const std::any& settings, GValue* value) {
            get(std::any_cast<const LiveSettings&>(settings).*part, value);
          }};
}

}  // namespace

std::vector<Property> live_properties(const FilterDefinition& filter) {
  std::vector<Property> rows;
  const auto add = [&](std::any LiveSettings::*part, const std::vector<Property>& table) {
    for (const Property& row : table) rows.push_back(within(part, row));
  };
  add(&LiveSettings::filter, filter.properties);
  if (filter.takes_regions()) add(&LiveSettings::regions, region_properties());
  return rows;
}

}  // namespace cufilters::gst
