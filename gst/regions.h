// SPDX-License-Identifier: LGPL-2.1-or-later
// The properties that confine a filter, and the rectangles that they choose in a frame.
#pragma once

#include <gst/gst.h>

#include <optional>
#include <vector>

#include "core/region_settings.h"
#include "gst/property.h"
#include "gst/shared_settings.h"

namespace cufilters::gst {

/// Their settings struct is RegionSettings.
const std::vector<Property>& region_properties();

/// For the streaming thread.
class RegionFinder {
 public:
  explicit RegionFinder(const SharedSettings& settings) : shared_(settings) {}

  /// Nothing if the whole frame is to be filtered. It lasts until the next call.
  std::optional<Regions> find(GstBuffer* frame, const Format& format);
  /// Whether a frame could come with nothing in it to filter.
  bool may_find_none();

 private:
  void update_settings();

  const SharedSettings& shared_;
  std::optional<unsigned> version_;
  RegionSettings settings_;
  RegionList list_;
};

}  // namespace cufilters::gst
